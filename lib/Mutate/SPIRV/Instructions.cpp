// Strategies on SPIR-V operands, types, decorations and whole instructions.

#include "SPIRVEditor.h"

namespace mlirfuzz {

using Kind = SPIRVGrammar::Kind;

namespace {
struct Word {
  SPIRVInstruction *instruction;
  size_t index;
  const Kind *kind;
  uint32_t &value() const { return instruction->operands[index]; }
};
} // namespace

static std::optional<Word> pickWord(SPIRVEditor &editor,
                                    ArrayRef<Kind::Class> classes) {
  for (int attempt = 0; attempt < 8 && !editor.code().empty(); ++attempt) {
    SPIRVInstruction &instruction = editor.code()[*editor.pickAny()];
    auto kinds = editor.grammar.kindsOf(instruction);
    size_t index = editor.random.weighted(kinds.size(), [&](size_t at) {
      return llvm::is_contained(classes, kinds[at]->type);
    });
    if (index < kinds.size())
      return Word{&instruction, index, kinds[index]};
  }
  return std::nullopt;
}

static bool changeId(SPIRVEditor &editor) {
  std::optional<Word> word = pickWord(editor, {Kind::Id, Kind::Type});
  if (!word)
    return false;
  std::optional<size_t> definer = editor.pick(
      [&](auto &other) { return editor.resultOf(other) == word->value(); });
  if (!definer || editor.random.oneIn(3))
    word->value() = editor.anyId();
  else if (editor.isInCategory(editor.code()[*definer], "Type-Declaration"))
    word->value() = editor.pickType();
  else
    word->value() = editor.pickValue();
  return true;
}

/// Defines an id twice, or leaves its uses without a definition.
static bool changeResult(SPIRVEditor &editor) {
  std::optional<Word> word = pickWord(editor, Kind::Result);
  if (word)
    word->value() = editor.anyId();
  return word.has_value();
}

static bool changeLiteral(SPIRVEditor &editor) {
  std::optional<Word> word = pickWord(editor, {Kind::Literal, Kind::String});
  if (word)
    word->value() =
        static_cast<uint32_t>(boundaryInteger(editor.random, word->value()));
  return word.has_value();
}

static bool changeEnum(SPIRVEditor &editor) {
  std::optional<Word> word = pickWord(editor, {Kind::Enum, Kind::Mask});
  if (!word)
    return false;
  SmallVector<uint32_t> words;
  editor.makeOperand(*word->kind, words);
  word->value() = words[0];
  // Only a last operand has parameters.
  if (words.size() > 1) {
    word->instruction->operands.truncate(word->index);
    word->instruction->operands.append(words);
  }
  return true;
}

static bool resizeOperands(SPIRVEditor &editor) {
  if (editor.code().empty())
    return false;
  auto &operands = editor.code()[*editor.pickAny()].operands;
  if (operands.empty() || editor.random.oneIn(3))
    operands.push_back(editor.random.oneIn(2) ? editor.pickValue()
                                              : editor.random.below(4));
  else
    operands.truncate(editor.random.oneIn(2)
                          ? operands.size() - 1
                          : editor.random.below(operands.size()));
  return true;
}

static uint16_t pickNewOpcode(SPIRVEditor &editor) {
  return editor.seeds.opcodes().empty() || editor.random.oneIn(3)
             ? editor.random.pick(editor.grammar.instructions()).first
             : editor.random.pick(editor.seeds.opcodes()).first;
}

/// Where `instruction` belongs: after one of its category, or in a block.
static size_t placeFor(SPIRVEditor &editor,
                       const SPIRVInstruction &instruction) {
  const SPIRVGrammar::Instruction *definition =
      editor.grammar.lookup(instruction.opcode);
  std::optional<size_t> anchor = editor.pick([&](auto &other) {
    return definition && editor.isInCategory(other, definition->category);
  });
  if (!anchor && !editor.random.oneIn(3))
    anchor = editor.pickOpcode(spv::OpLabel);
  return anchor && !editor.random.oneIn(5)
             ? *anchor + 1
             : editor.random.below(editor.code().size() + 1);
}

static bool insertInstruction(SPIRVEditor &editor) {
  SPIRVInstruction instruction = editor.makeInstruction(pickNewOpcode(editor));
  if (editor.random.oneIn(4))
    instruction.operands.truncate(
        editor.random.below(instruction.operands.size() + 1));
  editor.code().insert(editor.code().begin() + placeFor(editor, instruction),
                       instruction);
  return true;
}

/// Makes an id, such as a type or a constant, stand for something else.
static bool redefine(SPIRVEditor &editor) {
  std::optional<size_t> index =
      editor.pick([&](auto &old) { return editor.resultOf(old); });
  for (int attempt = 0; index && attempt < 40; ++attempt) {
    uint16_t opcode = pickNewOpcode(editor);
    const SPIRVGrammar::Instruction *definition = editor.grammar.lookup(opcode);
    SPIRVInstruction &old = editor.code()[*index];
    if (!definition || !editor.isInCategory(old, definition->category))
      continue;
    if (editor.random.oneIn(2)) {
      old.opcode = opcode;
      return true;
    }
    SPIRVInstruction instruction = editor.makeInstruction(opcode);
    if (uint32_t result = editor.resultOf(instruction))
      *llvm::find(instruction.operands, result) = editor.resultOf(old);
    old = instruction;
    return true;
  }
  return false;
}

/// Gives an instruction another opcode whose operands start alike, so that an
/// op of any kind gets values and types that exist.
static bool changeOpcode(SPIRVEditor &editor) {
  std::optional<size_t> index = editor.pick([&](auto &old) {
    return editor.resultOf(old) && old.operands.size() > 2 &&
           editor.grammar.kindsOf(old)[0]->type == Kind::Type;
  });
  for (int attempt = 0; index && attempt < 20; ++attempt) {
    SPIRVInstruction &old = editor.code()[*index];
    SPIRVInstruction other = editor.makeInstruction(pickNewOpcode(editor));
    auto before = editor.grammar.kindsOf(old),
         after = editor.grammar.kindsOf(other);
    if (after.size() < 2 || after[0] != before[0] || after[1] != before[1])
      continue;
    for (size_t at = 0; at < std::min(before.size(), after.size()); ++at)
      if (before[at] == after[at])
        other.operands[at] = old.operands[at];
    old = other;
    return true;
  }
  return false;
}

static bool decorate(SPIRVEditor &editor) {
  SPIRVInstruction decoration = editor.makeInstruction(editor.random.pick(
      {spv::OpDecorate, spv::OpDecorate, spv::OpMemberDecorate, spv::OpName,
       spv::OpMemberName}));
  decoration.operands[0] = editor.pickId([](auto &) { return true; });
  // A decoration takes effect only if it comes before its target.
  editor.code().insert(editor.code().begin(), decoration);
  return true;
}

static bool eraseOrMove(SPIRVEditor &editor) {
  std::vector<SPIRVInstruction> &code = editor.code();
  if (code.empty())
    return false;
  size_t index = editor.random.below(code.size()),
         action = editor.random.below(3);
  SPIRVInstruction instruction = code[index];
  if (action != 0)
    code.erase(code.begin() + index);
  if (action != 1)
    code.insert(code.begin() + editor.random.below(code.size() + 1),
                instruction);
  return true;
}

/// Brings in another module's declarations and functions, under new ids.
static bool spliceModule(SPIRVEditor &editor) {
  const Seed *seed = editor.seeds.pick(editor.random);
  auto donor = seed ? SPIRVModule::decode(seed->testCase.body) : std::nullopt;
  if (!donor || editor.code().size() + donor->instructions.size() > 200)
    return false;
  for (SPIRVInstruction &instruction : donor->instructions) {
    if (instruction.opcode == spv::OpMemoryModel)
      continue;
    for (auto [kind, word] :
         llvm::zip(editor.grammar.kindsOf(instruction), instruction.operands))
      if (kind->type == Kind::Id || kind->type == Kind::Type ||
          kind->type == Kind::Result)
        word += editor.module.idBound();
    editor.code().push_back(instruction);
  }
  editor.module.idBound() += donor->idBound();
  return true;
}

ArrayRef<Strategy<SPIRVEditor>> spirvInstructionStrategies() {
  static constexpr Strategy<SPIRVEditor> table[] = {
      {"spirv-id", 12, changeId},
      {"spirv-result", 2, changeResult},
      {"spirv-literal", 6, changeLiteral},
      {"spirv-enum", 5, changeEnum},
      {"spirv-operand-count", 6, resizeOperands},
      {"spirv-insert", 10, insertInstruction},
      {"spirv-redefine", 6, redefine},
      {"spirv-opcode", 8, changeOpcode},
      {"spirv-decorate", 5, decorate},
      {"spirv-erase-or-move", 5, eraseOrMove},
      {"spirv-splice", 1, spliceModule}};
  return table;
}

} // namespace mlirfuzz
