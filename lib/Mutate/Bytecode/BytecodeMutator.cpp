// The mutator of bytecode: it changes the module, the file's contents, or both.

#include "BytecodeEditor.h"

#include "mlir/Bytecode/Encoding.h"

namespace mlirfuzz {

/// How often the module is changed, for each time that only the contents are.
static constexpr double kModulePrior = 0.15;

/// The numbers after an entry's kind. Only its dialect knows which are indices.
static SmallVector<uint64_t> numbersIn(const BytecodeFile::Entry &entry) {
  SmallVector<uint64_t> numbers;
  StringRef rest = entry.data;
  if (entry.isCustom && takeVarInt(rest))
    while (std::optional<uint64_t> number = takeVarInt(rest))
      numbers.push_back(*number);
  return numbers;
}

/// Whether a changed entry may now hold itself, directly or through another.
static bool mayHoldItself(ArrayRef<BytecodeFile::Entry> before,
                          ArrayRef<BytecodeFile::Entry> after) {
  for (size_t self = 0; self < after.size(); ++self)
    if (before[self].data != after[self].data)
      return llvm::any_of(numbersIn(after[self]), [&](uint64_t held) {
        return held == self ||
               (held < after.size() &&
                llvm::is_contained(numbersIn(after[held]), self));
      });
  return false;
}

namespace {
class BytecodeMutator : public Mutator {
public:
  explicit BytecodeMutator(MutationContext &context)
      : context(context), modules(makeAlmostValidIRMutator(context)),
        moduleArm(context.scores.add(Scoreboard::Strategy, "module")),
        contentsArm(context.scores.add(Scoreboard::Strategy, "contents")),
        strategies(context.scores) {
    strategies.add(bytecodeStrategies());
  }

  void warmUp() override { modules->warmUp(); }
  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> salvage() override {
    return write(modules->salvage(), mlir::bytecode::kVersion);
  }

private:
  std::optional<Case> write(const std::optional<Case> &text, size_t version);
  std::optional<Case> editContents(StringRef bytes, Random &random);

  MutationContext &context;
  std::unique_ptr<Mutator> modules;
  Scoreboard::Arm moduleArm, contentsArm;
  StrategySet<BytecodeEditor> strategies;
};
} // namespace

std::optional<Case> BytecodeMutator::write(const std::optional<Case> &text,
                                           size_t version) {
  OwnedOp module = text ? context.workspace.parse(text->body) : nullptr;
  std::string bytes = module ? writeBytecode(*module, version) : "";
  if (bytes.empty())
    return std::nullopt;
  return Case{Format::Bytecode, {}, std::move(bytes)};
}

std::optional<Case> BytecodeMutator::editContents(StringRef bytes,
                                                  Random &random) {
  std::optional<BytecodeFile> file = BytecodeFile::decode(bytes);
  if (!file)
    return std::nullopt;
  BytecodeEditor editor{*file, random, context.seeds};
  std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
  // A cycle takes the reader as long as hundreds of other inputs.
  if (!arm || ((mayHoldItself(file->attributes, editor.file.attributes) ||
                mayHoldItself(file->types, editor.file.types)) &&
               !random.oneIn(100)))
    return std::nullopt;
  context.scores.use(*arm);
  for (StringRef name : file->strings)
    if (auto ops = context.seeds.opsOf(name.rtrim('\0')); !ops.empty())
      context.seeds.charge(ops[0]);
  return Case{Format::Bytecode, {}, editor.file.encode()};
}

std::optional<Case> BytecodeMutator::mutate(const Case &parent,
                                            Random &random) {
  size_t version = random.below(mlir::bytecode::kVersion + 1);
  if (detectFormat(parent.body) == Format::Text)
    return write(parent, version);
  Scoreboard &scores = context.scores;
  if (!scores.prefers(moduleArm, kModulePrior, contentsArm, random)) {
    scores.use(contentsArm);
    return editContents(parent.body, random);
  }
  // The IR section has lengths and counts in many places, so ops, regions and
  // whole attributes come and go by way of the module.
  scores.use(moduleArm);
  std::optional<Case> mutant = write(modules->mutate(parent, random), version);
  return !mutant || random.oneIn(2) ? mutant
                                    : editContents(mutant->body, random);
}

std::unique_ptr<Mutator> makeBytecodeMutator(MutationContext &context) {
  return std::make_unique<BytecodeMutator>(context);
}

} // namespace mlirfuzz
