// Makes LLVM IR that LLVM's verifier accepts.

#include "LLVMEditor.h"

#include "mlirfuzz/Execute/Execute.h"

namespace mlirfuzz {

static constexpr size_t kMaxBytes = 4 << 10;

namespace {
class LLVMMutator : public Mutator {
public:
  explicit LLVMMutator(MutationContext &context)
      : context(context), onModule(context.scores), onText(context.scores),
        exports(makeExportMutator(context, Format::LLVMIR)) {
    onModule.add(llvmModuleStrategies());
    onText.add(llvmTextStrategies());
    onText.add(spanStrategies());
    for (StringRef name : {"as-text", "as-module", "through-mlir"})
      arms.push_back(context.scores.add(Scoreboard::Strategy, name));
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override;

private:
  enum Move : uint8_t { AsText, AsModule, ThroughMLIR };

  // Each of these gives its strategy, and text unless that makes invalid IR.
  using Edit = std::pair<std::string, std::optional<Scoreboard::Arm>>;
  Edit editText(StringRef text, Random &random);
  Edit editModule(StringRef text, Random &random);
  Edit editInMLIR(StringRef text, Random &random);

  MutationContext &context;
  StrategySet<LLVMEditor> onModule;
  StrategySet<TextEditor> onText;
  std::unique_ptr<Mutator> exports;
  SmallVector<Scoreboard::Arm> arms;
};
} // namespace

/// The module in `bytes` as text without comments; empty if it is not valid.
static std::string normalize(StringRef bytes) {
  QuietLLVMContext context;
  auto module = llvm::expectedToOptional(readLLVMModule(bytes, context));
  return module ? printWithoutComments(**module) : "";
}

/// Erases unused instructions at random, and then unused declarations. Some
/// tests are one long list of calls, in which an edit costs much and does
/// little.
static std::string thinOut(StringRef text, Random &random) {
  QuietLLVMContext context;
  auto module = llvm::expectedToOptional(readLLVMModule(text, context));
  if (!module)
    return "";
  for (llvm::Function &function : **module)
    for (llvm::BasicBlock &block : llvm::reverse(function))
      for (llvm::Instruction &instruction :
           llvm::make_early_inc_range(llvm::reverse(block)))
        if (instruction.use_empty() && !instruction.isTerminator() &&
            !instruction.isEHPad() && random.below(text.size()) > kMaxBytes / 4)
          instruction.eraseFromParent();
  for (llvm::Function &function : llvm::make_early_inc_range(**module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
  return flawOf(**module).empty() ? printWithoutComments(**module) : text.str();
}

LLVMMutator::Edit LLVMMutator::editText(StringRef text, Random &random) {
  llvm::BumpPtrAllocator allocator;
  TextEditor editor{tokenize(text), random, context, allocator};
  std::optional<Scoreboard::Arm> arm = onText.apply(editor, random);
  return {arm ? normalize(untokenize(editor.tokens)) : "", arm};
}

LLVMMutator::Edit LLVMMutator::editModule(StringRef text, Random &random) {
  QuietLLVMContext llvmContext;
  auto module = llvm::expectedToOptional(readLLVMModule(text, llvmContext));
  if (!module)
    return {};
  LLVMEditor editor{**module, random, context.seeds};
  std::optional<Scoreboard::Arm> arm = onModule.apply(editor, random);
  return {flawOf(**module).empty() ? printWithoutComments(**module) : "", arm};
}

/// Imports the module, mutates it as MLIR and exports the mutant.
LLVMMutator::Edit LLVMMutator::editInMLIR(StringRef text, Random &random) {
  auto outputOf = [&](const Case &testCase) {
    return execute(context.workspace, testCase, {.keepOutput = true}).output;
  };
  Case imported{Format::Text,
                {{}, 0, Format::LLVMIR},
                outputOf({Format::LLVMIR, {}, text.str()})};
  std::optional<Case> mutant = exports->mutate(imported, random);
  if (!mutant)
    return {};
  return {normalize(outputOf({Format::Text, imported.pipeline, mutant->body})),
          arms[ThroughMLIR]};
}

std::optional<Case> LLVMMutator::mutate(const Case &parent, Random &random) {
  static constexpr double priors[] = {64, 35, 1};
  // The seeds and our own mutants are in normal form already.
  bool isNormal =
      parent.format == Format::LLVMIR && !StringRef(parent.body).contains(';');
  std::string original = isNormal ? parent.body : normalize(parent.body),
              text = original.size() > kMaxBytes ? thinOut(original, random)
                                                 : original;
  // Most edits of the text are rejected, and that takes only microseconds.
  for (int attempt = 0; attempt < 24; ++attempt) {
    size_t move = random.weighted(arms.size(), [&](size_t index) {
      return priors[index] * context.scores.factor(arms[index]);
    });
    auto [edited, arm] = move == AsText     ? editText(text, random)
                         : move == AsModule ? editModule(text, random)
                                            : editInMLIR(text, random);
    if (!arm)
      continue;

    context.scores.countAttempt(*arm, !edited.empty());
    if (edited.empty() || edited == text ||
        edited.size() > std::max(kMaxBytes, text.size()))
      continue;
    text = std::move(edited);
    context.scores.use(*arm);
    context.scores.use(arms[move]);
    if (random.oneIn(3))
      break;
  }
  if (text == original)
    return std::nullopt;
  // Bitcode gives the importer its values and metadata in another order.
  QuietLLVMContext llvmContext;
  if (random.oneIn(32))
    if (auto module =
            llvm::expectedToOptional(readLLVMModule(text, llvmContext)))
      return Case{Format::Bitcode, {}, writeBitcode(**module)};
  return Case{Format::LLVMIR,
              {{},
               0,
               std::nullopt,
               mutateOptions(parent.pipeline.formatOptions,
                             infoOf(Format::LLVMIR).importing, random)},
              text};
}

std::unique_ptr<Mutator> makeLLVMMutator(MutationContext &context) {
  return std::make_unique<LLVMMutator>(context);
}

} // namespace mlirfuzz
