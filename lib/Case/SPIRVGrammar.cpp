#include "mlirfuzz/Case/SPIRVGrammar.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/ADT/StringSwitch.h"

namespace json = llvm::json;

namespace mlirfuzz {

static std::vector<const json::Object *> objectsIn(const json::Object &parent,
                                                   StringRef key) {
  std::vector<const json::Object *> objects;
  if (const json::Array *array = parent.getArray(key))
    for (const json::Value &value : *array)
      objects.push_back(value.getAsObject());
  return objects;
}

static StringRef textOf(const json::Object *object, StringRef key) {
  return object->getString(key).value_or("");
}

SPIRVGrammar::SPIRVGrammar(const json::Object &grammar) {
  auto kindNamed = [&](StringRef name) { return &kinds[name.str()]; };
  for (const json::Object *entry : objectsIn(grammar, "operand_kinds")) {
    Kind &kind = *kindNamed(textOf(entry, "kind"));
    kind.type =
        llvm::StringSwitch<Kind::Class>(textOf(entry, "kind"))
            .Case("IdResultType", Kind::Type)
            .Case("IdResult", Kind::Result)
            .Case("LiteralString", Kind::String)
            .Default(llvm::StringSwitch<Kind::Class>(textOf(entry, "category"))
                         .Case("Id", Kind::Id)
                         .Case("ValueEnum", Kind::Enum)
                         .Case("BitEnum", Kind::Mask)
                         .Case("Composite", Kind::Pair)
                         .Default(Kind::Literal));
    if (const json::Array *bases = entry->getArray("bases"))
      for (const json::Value &base : *bases)
        kind.parts.push_back(kindNamed(base.getAsString().value_or("")));
    for (const json::Object *item : objectsIn(*entry, "enumerants")) {
      Enumerant &enumerant = kind.enumerants.emplace_back();
      // The values of masks are hexadecimal strings.
      enumerant.value = item->getInteger("value").value_or(0);
      textOf(item, "value").getAsInteger(0, enumerant.value);
      for (const json::Object *parameter : objectsIn(*item, "parameters"))
        enumerant.parameters.push_back(kindNamed(textOf(parameter, "kind")));
    }
  }
  for (const json::Object *entry : objectsIn(grammar, "instructions")) {
    Instruction instruction{
        textOf(entry, "opname").str(), textOf(entry, "class").str(), {}};
    for (const json::Object *operand : objectsIn(*entry, "operands")) {
      StringRef quantifier = textOf(operand, "quantifier");
      instruction.operands.push_back({kindNamed(textOf(operand, "kind")),
                                      !quantifier.empty(), quantifier == "*"});
    }
    opcodes.emplace(entry->getInteger("opcode").value_or(0),
                    std::move(instruction));
  }
}

const SPIRVGrammar &SPIRVGrammar::get() {
  static const SPIRVGrammar grammar(
      *llvm::ExitOnError("error: ", 2)(
           readJSON(installedPath("share/mlirfuzz/spirv.core.grammar.json")))
           .getAsObject());
  return grammar;
}

const SPIRVGrammar::Instruction *SPIRVGrammar::lookup(uint16_t opcode) const {
  auto found = opcodes.find(opcode);
  return found == opcodes.end() ? nullptr : &found->second;
}

/// Appends the kinds of the words that one operand of `kind` takes.
static void
describeOperand(const SPIRVGrammar::Kind *kind, ArrayRef<uint32_t> words,
                SmallVectorImpl<const SPIRVGrammar::Kind *> &described) {
  using Kind = SPIRVGrammar::Kind;
  if (described.size() == words.size())
    return;
  for (const Kind *part : kind->parts)
    describeOperand(part, words, described);
  if (kind->type == Kind::Pair)
    return;
  uint32_t word = words[described.size()];
  described.push_back(kind);
  if (kind->type == Kind::String && word >> 24)
    describeOperand(kind, words, described);
  for (const SPIRVGrammar::Enumerant &enumerant : kind->enumerants)
    if (kind->type == Kind::Enum ? enumerant.value == word
                                 : enumerant.value & word) {
      for (const Kind *parameter : enumerant.parameters)
        describeOperand(parameter, words, described);
      // Aliases share a value.
      if (kind->type == Kind::Enum)
        break;
      word &= ~enumerant.value;
    }
}

SmallVector<const SPIRVGrammar::Kind *>
SPIRVGrammar::kindsOf(const SPIRVInstruction &instruction) const {
  static const Kind unknown{};
  SmallVector<const Kind *> described;
  size_t size = instruction.operands.size();
  if (const Instruction *definition = lookup(instruction.opcode))
    for (const Operand &operand : definition->operands)
      do
        describeOperand(operand.kind, instruction.operands, described);
      while (operand.repeats && described.size() < size);
  described.resize(size, &unknown);
  return described;
}

} // namespace mlirfuzz
