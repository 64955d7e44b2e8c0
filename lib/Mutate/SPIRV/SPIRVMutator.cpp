#include "SPIRVEditor.h"

#include <cmath>

namespace mlirfuzz {

std::optional<size_t>
SPIRVEditor::pick(function_ref<bool(const SPIRVInstruction &)> suits) {
  size_t index = random.weighted(code().size(), [&](size_t at) {
    if (!suits(code()[at]))
      return 0.0;
    const auto *found = seeds.opcodes().find(code()[at].opcode);
    size_t count = found == seeds.opcodes().end() ? 0 : found->second.size();
    return 1 / std::sqrt(20.0 + static_cast<double>(count));
  });
  return index < code().size() ? std::optional(index) : std::nullopt;
}

std::optional<size_t> SPIRVEditor::pickOpcode(ArrayRef<spv::Op> opcodes) {
  return pick([&](const SPIRVInstruction &instruction) {
    return llvm::is_contained(opcodes, instruction.opcode);
  });
}

uint32_t SPIRVEditor::resultOf(const SPIRVInstruction &instruction) const {
  // The result is the first operand, or follows its type.
  if (const SPIRVGrammar::Instruction *definition =
          grammar.lookup(instruction.opcode))
    for (auto [operand, word] :
         llvm::zip(ArrayRef(definition->operands).take_front(2),
                   instruction.operands))
      if (operand.kind->type == Kind::Result)
        return word;
  return 0;
}

bool SPIRVEditor::isInCategory(const SPIRVInstruction &instruction,
                               StringRef category) const {
  const SPIRVGrammar::Instruction *definition =
      grammar.lookup(instruction.opcode);
  return definition && definition->category == category;
}

uint32_t
SPIRVEditor::pickId(function_ref<bool(const SPIRVInstruction &)> suits) {
  std::optional<size_t> index = pick([&](const SPIRVInstruction &instruction) {
    return suits(instruction) && resultOf(instruction);
  });
  return index ? resultOf(code()[*index]) : newId();
}

uint32_t SPIRVEditor::anyId() {
  return random.oneIn(4)
             ? static_cast<uint32_t>(boundaryInteger(random, module.idBound()))
             : random.below(module.idBound() + uint64_t(1));
}

uint32_t SPIRVEditor::pickType() {
  return pickId(
      [&](auto &other) { return isInCategory(other, "Type-Declaration"); });
}

uint32_t SPIRVEditor::pickValue() {
  return pickId([&](auto &other) {
    return !isInCategory(other, "Type-Declaration") &&
           other.opcode != spv::OpLabel;
  });
}

void SPIRVEditor::makeOperand(const Kind &kind,
                              SmallVectorImpl<uint32_t> &words) {
  switch (kind.type) {
  case Kind::Literal:
    return words.push_back(static_cast<uint32_t>(boundaryInteger(random, 4)));
  case Kind::String:
    return words.push_back(random.pick<uint32_t>({0, 'a', 'a' | '.' << 8}));
  case Kind::Id:
    return words.push_back(random.oneIn(4) ? pickId([](auto &) { return true; })
                                           : pickValue());
  case Kind::Type:
    return words.push_back(pickType());
  case Kind::Result:
    return words.push_back(newId());
  case Kind::Pair:
    for (const Kind *part : kind.parts)
      makeOperand(*part, words);
    return;
  case Kind::Enum:
  case Kind::Mask: {
    if (kind.enumerants.empty() || random.oneIn(12))
      return words.push_back(
          static_cast<uint32_t>(boundaryInteger(random, 64)));
    const SPIRVGrammar::Enumerant &enumerant = random.pick(kind.enumerants);
    words.push_back(enumerant.value);
    for (const Kind *parameter : enumerant.parameters)
      makeOperand(*parameter, words);
  }
  }
}

SPIRVInstruction SPIRVEditor::makeInstruction(uint16_t opcode) {
  SPIRVInstruction instruction{opcode, {}};
  if (const SPIRVGrammar::Instruction *definition = grammar.lookup(opcode))
    for (const SPIRVGrammar::Operand &operand : definition->operands)
      for (size_t count =
               operand.isOptional ? random.below(operand.repeats ? 4 : 2) : 1;
           count; --count) {
        if (operand.kind->type == Kind::Id &&
            definition->category == "Type-Declaration" && !random.oneIn(3))
          instruction.operands.push_back(pickType());
        else
          makeOperand(*operand.kind, instruction.operands);
      }
  return instruction;
}

void SPIRVEditor::insert(size_t index, spv::Op opcode,
                         ArrayRef<uint32_t> operands) {
  code().insert(code().begin() + index,
                {static_cast<uint16_t>(opcode), llvm::to_vector<6>(operands)});
}

namespace {
class SPIRVMutator : public Mutator {
public:
  explicit SPIRVMutator(MutationContext &context)
      : context(context), grammar(SPIRVGrammar::get()),
        strategies(context.scores) {
    strategies.add(spirvInstructionStrategies());
    strategies.add(spirvControlFlowStrategies());
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    SPIRVEditor editor{
        SPIRVModule::decode(parent.body)
            .value_or(SPIRVModule{{spv::MagicNumber, 0x10000, 0, 1, 0}, {}}),
        random, context.seeds, grammar};
    if (!strategies.applySome(editor, random))
      return std::nullopt;
    return Case{Format::SPIRV, {}, editor.module.encode()};
  }

private:
  MutationContext &context;
  const SPIRVGrammar &grammar;
  StrategySet<SPIRVEditor> strategies;
};
} // namespace

std::unique_ptr<Mutator> makeSPIRVMutator(MutationContext &context) {
  return std::make_unique<SPIRVMutator>(context);
}

} // namespace mlirfuzz
