// The mutators of the IR targets: which strategies run, and on what terms.

#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/PipelineMutator.h"

#include "mlirfuzz/Execute/Execute.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

/// Larger programs are slower and no more likely to crash.
static constexpr size_t kMaxOps = 28;
/// A pass's output may be larger, since lowering makes several ops of one.
static constexpr size_t kMaxLoweredOps = 64;
/// The chance of a further edit to a mutant. Most crashes lie several
/// edits away from a test, and an edit costs less than a run.
static constexpr double kFurtherEdit = 0.6;

std::vector<Strategy<Editor>> irStrategies(bool keepValid) {
  std::vector<Strategy<Editor>> all;
  for (IRStrategies table :
       {operandStrategies(), typeStrategies(), attributeStrategies(),
        spliceStrategies(), opStrategies(), regionStrategies(),
        controlFlowStrategies(), symbolStrategies(), synthesisStrategies(),
        keepValid ? IRStrategies() : breakingStrategies()})
    llvm::append_range(all, table);
  return all;
}

namespace {
class IRMutator : public Mutator {
public:
  IRMutator(MutationContext &context, bool keepValid)
      : context(context), workspace(context.workspace),
        vocabulary(workspace.context()), strategies(context.scores),
        keepValid(keepValid) {
    strategies.add(irStrategies(keepValid));
  }

  void warmUp() override;
  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> salvage() override;

protected:
  /// The valid module of `parent`, or else an empty one.
  ModuleOp open(const Case &parent, Random &random);
  /// Makes `module` the body of `result`.
  void finish(Case &result, OwnedOp module);

  MutationContext &context;
  Workspace &workspace;
  /// The op that the last mutation was about.
  std::optional<OperationName> subject;

private:
  void learn(const Seed &seed);
  /// A copy of `original` after one strategy; null if none succeeds.
  OwnedOp edit(Operation *original, bool mustVerify, Random &random);

  Vocabulary vocabulary;
  StrategySet<Editor> strategies;
  bool keepValid;
  /// Those of the pipeline of the case at hand.
  unsigned flags = 0;
};

class IRAndPipelineMutator : public IRMutator {
public:
  explicit IRAndPipelineMutator(MutationContext &context)
      : IRMutator(context, /*keepValid=*/true), pipelines(context) {
    for (StringRef name :
         {"ir", "pipeline", "lowering-chain", "seed-under-pass"})
      arms.push_back(context.scores.add(Scoreboard::Strategy, name));
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> salvage() override {
    return inPasses ? std::exchange(inPasses, {}) : IRMutator::salvage();
  }

private:
  enum Move : uint8_t { ChangeIR, ChangePipeline, Lower, Sweep };
  std::optional<Case> lower(const Case &parent);
  std::optional<Case> nextOfSweep();

  PipelineMutator pipelines;
  SmallVector<Scoreboard::Arm> arms;
  Shared<size_t> sweepPosition;
  /// The case that lower() is running.
  std::optional<Case> inPasses;
};
} // namespace

void IRMutator::learn(const Seed &seed) {
  workspace.context().allowUnregisteredDialects(false);
  OwnedOp module = workspace.parse(seed.testCase.body);
  if (module && succeeded(verify(*module)))
    vocabulary.learn(cast<ModuleOp>(*module));
}

void IRMutator::warmUp() {
  Random random(0);
  for (RegisteredOperationName op :
       workspace.context().getRegisteredOperations())
    for (int attempt = 0; attempt < 3 && vocabulary.instancesOf(op).size() < 3;
         ++attempt)
      if (const Seed *seed = context.seeds.pickWith(op, random);
          seed && seed->isHarvested && seed->testCase.body.size() < 4096)
        learn(*seed);
}

ModuleOp IRMutator::open(const Case &parent, Random &random) {
  if (random.oneIn(40) && vocabulary.size() < 8000)
    if (const Seed *seed = context.seeds.pick(random))
      learn(*seed);
  flags = parent.pipeline.flags & Pipeline::AllowUnregistered;
  workspace.context().allowUnregisteredDialects(flags);
  ModuleOp module = workspace.load(parent.body);
  if (!module)
    return workspace.load("");
  if (vocabulary.hasUnknownOp(module))
    vocabulary.learn(module);
  return module;
}

void IRMutator::finish(Case &result, OwnedOp module) {
  result.body = printGeneric(*module);
  if (keepValid)
    workspace.remember(result.body, std::move(module));
}

OwnedOp IRMutator::edit(Operation *original, bool mustVerify, Random &random) {
  for (int attempt = 0; attempt < 8; ++attempt) {
    OwnedOp module = original->clone();
    Editor editor(cast<ModuleOp>(*module), random, vocabulary, context);
    size_t limit = std::max(kMaxOps, editor.size());
    std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
    if (!arm || countOps(*module) > limit + 1)
      continue;
    bool isFit = !mustVerify || !editor.complaintAbout(*module);
    if (keepValid)
      context.scores.countAttempt(*arm, isFit);
    if (!isFit)
      continue;
    context.scores.use(*arm);
    if (editor.subject)
      context.seeds.charge(*(subject = editor.subject));
    return module;
  }
  return nullptr;
}

std::optional<Case> IRMutator::mutate(const Case &parent, Random &random) {
  context.inVerifier = nullptr;
  ModuleOp original = open(parent, random);
  // Invalid IR that parses is worth mutating when the verifier is the target.
  OwnedOp invalid;
  if (!keepValid && original.getBody()->empty() &&
      (invalid = workspace.parse(parent.body)))
    original = cast<ModuleOp>(*invalid);

  OwnedOp module;
  for (bool isLast = false; !isLast;) {
    // Strategies rely on valid IR, so only the last edit may break it.
    isLast = invalid || random.fraction() >= kFurtherEdit;
    if (OwnedOp edited = edit(module ? *module : original.getOperation(),
                              keepValid || !isLast, random))
      module = std::move(edited);
  }
  if (!module)
    return std::nullopt;
  Case result{Format::Text, {parent.pipeline.steps, flags}, ""};
  finish(result, std::move(module));
  return result;
}

std::optional<Case> IRMutator::salvage() {
  if (StringRef text = vocabulary.takeTextInParser(); !text.empty())
    return Case{Format::Text, {{}, flags}, ("#alias = " + text + "\n").str()};
  Operation *module = std::exchange(context.inVerifier, nullptr);
  if (!module)
    return std::nullopt;
  Case result{Format::Text, {{}, flags}, printGeneric(module)};
  return result;
}

/// One pass's output is the next one's seed.
std::optional<Case> IRAndPipelineMutator::lower(const Case &parent) {
  OwnedOp output;
  auto keep = [&](Operation *root) {
    if (countOps(root) <= kMaxLoweredOps)
      output = root->clone();
  };
  inPasses = parent;
  execute(workspace, parent, {/*useCache=*/true, /*print=*/false, {}, keep});
  inPasses.reset();
  if (!output || parent.pipeline.has(Pipeline::NoVerifyEach))
    return std::nullopt;
  Case result{Format::Text, {{}, parent.pipeline.flags}, ""};
  finish(result, std::move(output));
  return result;
}

/// Goes through all seeds with the pass that concerns each most, then with the
/// next, and so on.
std::optional<Case> IRAndPipelineMutator::nextOfSweep() {
  ArrayRef<const Seed *> seeds = context.seeds.sweepOrder();
  for (int attempt = 0; attempt < 64 && !seeds.empty(); ++attempt) {
    size_t position = (*sweepPosition)++;
    const Seed &seed = *seeds[position % seeds.size()];
    if (auto step = pipelines.passForOps(seed.ops, position / seeds.size()))
      return Case{Format::Text,
                  {{*step}, seed.testCase.pipeline.flags},
                  seed.testCase.body};
  }
  return std::nullopt;
}

std::optional<Case> IRAndPipelineMutator::mutate(const Case &parent,
                                                 Random &random) {
  static constexpr double priors[] = {70, 24, 3, 4};
  auto move = static_cast<Move>(random.weighted(arms.size(), [&](size_t index) {
    return priors[index] * context.scores.factor(arms[index]);
  }));
  subject.reset();
  std::optional<Case> result;
  if (move == Lower)
    result = lower(parent);
  else if (move == Sweep)
    result = nextOfSweep();
  else if (move == ChangeIR)
    result = IRMutator::mutate(parent, random);
  if (!result) {
    move = ChangePipeline;
    if (open(parent, random).getBody()->empty())
      return IRMutator::mutate(parent, random);
    result = Case{Format::Text, parent.pipeline, parent.body};
  }
  context.scores.use(arms[move]);

  workspace.context().allowUnregisteredDialects(
      result->pipeline.has(Pipeline::AllowUnregistered));
  ModuleOp module = workspace.load(result->body);
  if (!module)
    return std::nullopt;
  if (!subject) {
    SmallVector<OperationName> names = {module->getName()};
    module.getBody()->walk([&](Operation *op) {
      if (!isTerminator(op) && !op->hasTrait<OpTrait::ConstantLike>() &&
          (!op->hasAttr("sym_name") || random.oneIn(4)))
        names.push_back(op->getName());
    });
    subject =
        names.size() > 1 ? random.pick(llvm::drop_begin(names)) : names[0];
    context.seeds.charge(*subject);
  }
  if (move == ChangePipeline || (move == ChangeIR && random.oneIn(3)))
    pipelines.mutate(result->pipeline, module, *subject, random);
  else
    pipelines.fit(result->pipeline, module, *subject, random);
  return result;
}

std::unique_ptr<Mutator> makeValidIRMutator(MutationContext &context) {
  return std::make_unique<IRMutator>(context, /*keepValid=*/true);
}

std::unique_ptr<Mutator> makeAlmostValidIRMutator(MutationContext &context) {
  return std::make_unique<IRMutator>(context, /*keepValid=*/false);
}

std::unique_ptr<Mutator> makeIRAndPipelineMutator(MutationContext &context) {
  return std::make_unique<IRAndPipelineMutator>(context);
}

} // namespace mlirfuzz
