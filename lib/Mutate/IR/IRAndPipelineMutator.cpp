// Makes valid IR together with a pipeline that concerns it.

#include "IRMutator.h"

#include "mlirfuzz/Case/TransformScript.h"
#include "mlirfuzz/Mutate/IR/Scripts.h"
#include "mlirfuzz/Mutate/PipelineMutator.h"

using namespace mlir;

namespace mlirfuzz {

/// A parent with no more ops is never cut down.
static constexpr size_t kSmallParent = 11;
/// Follow-ups add no pass to a longer pipeline.
static constexpr size_t kMaxChain = 6;
/// About what it takes to make one edit.
static constexpr double kEditSeconds = 0.001;

namespace {
class IRAndPipelineMutator : public IRMutator {
public:
  explicit IRAndPipelineMutator(MutationContext &context)
      : IRMutator(context, /*keepValid=*/true), pipelines(context),
        scripts(context) {
    if (!context.focus.isAimed) {
      // With its follow-ups, a mutant runs for as long as many edits take.
      furtherEdit = 0.8;
      context.promiseOf = [this](OperationName op) { return promiseOf(op); };
    }
    for (StringRef name :
         {"ir", "pipeline", "other-pass", "next-pass", "script"})
      arms.push_back(context.scores.add(Scoreboard::Strategy, name));
    for (OperationName op : workspace.context().getRegisteredOperations())
      opsByHash.try_emplace(OpNames::hashOf(op.getStringRef()), op);
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> followUp(const Reaction &reaction,
                               Random &random) override;

private:
  enum Move : uint8_t { ChangeIR, ChangePipeline, OtherPass, NextPass, Script };

  double promiseOf(OperationName op) const;
  void settleEdits();
  Case cutDown(const Case &parent, Random &random);

  bool tryOtherPass(ModuleOp module, Random &random);
  bool tryNextPass(ModuleOp module, const OpNames &made, Random &random);
  bool tryScript(ModuleOp module, Random &random);

  /// The latest mutant, and the steps that have run on its IR.
  std::optional<Case> last;
  std::vector<PassStep> tried;
  /// The op that the last step was chosen for.
  std::optional<OperationName> subjectOfStep;
  llvm::DenseMap<uint64_t, OperationName> opsByHash;
  PipelineMutator pipelines;
  Scripts scripts;
  /// What has come of editing each op, whatever the passes were.
  Prospects edits{workspace.context(), /*passCount=*/1, /*memory=*/300};
  /// The sums over all runs of the latest mutant.
  double novelty = 0, seconds = 0;
  /// The last step of the parent that is being edited.
  std::optional<PassStep> stepOfParent;
  Scoreboard::Arm cutArm = context.scores.add(Scoreboard::Strategy, "cut-down");
  SmallVector<Scoreboard::Arm> arms;
};
} // namespace

/// Faults cluster in some ops, and in some pairs of op and pass. And the more
/// often an op has been edited, the less is left to find in it.
double IRAndPipelineMutator::promiseOf(OperationName op) const {
  return edits.of(op, 0) / std::sqrt(1 + edits.runsOf(op, 0) / 50) *
         (stepOfParent ? pipelines.prospectOf(*stepOfParent, op) : 1);
}

/// Shares out what the latest mutant has done among the ops that were edited.
void IRAndPipelineMutator::settleEdits() {
  auto count = static_cast<double>(edited.size());
  for (OperationName op : edited)
    edits.learn(op, 0, novelty / count, kEditSeconds + seconds / count);
  edited.clear();
  novelty = seconds = 0;
}

/// The time of a run grows with all of its ops, but only the edited ones can do
/// something new. So the larger a parent is, the likelier a part of it must do.
Case IRAndPipelineMutator::cutDown(const Case &parent, Random &random) {
  if (context.focus.isAimed)
    return parent;
  auto size = [&](const Case &part) { return countOps(open(part, random)); };
  // A long pipeline goes over the ops again and again.
  size_t rounds = std::max<size_t>(1, parent.pipeline.steps.size() / 2);
  if (random.below(size(parent) * rounds) < kSmallParent)
    return parent;
  context.scores.use(cutArm);
  Case part = shrink(parent, random).value_or(parent);
  for (int again = 0; again < 2 && size(part) > 4 * kSmallParent; ++again)
    part = shrink(part, random).value_or(part);
  return part;
}

std::optional<Case> IRAndPipelineMutator::mutate(const Case &parent,
                                                 Random &random) {
  // With an aim there are no follow-ups, which vary the passes for less.
  Move move =
      context.scores.prefers(arms[ChangeIR], context.focus.isAimed ? 10 : 20,
                             arms[ChangePipeline], random)
          ? ChangeIR
          : ChangePipeline;
  settleEdits();
  subject.reset();
  last.reset();
  stepOfParent.reset();
  if (!parent.pipeline.steps.empty())
    stepOfParent = parent.pipeline.steps.back();
  std::optional<Case> result;
  if (move == ChangeIR)
    result = IRMutator::mutate(cutDown(parent, random), random);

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
  if (!subject)
    subject = pickSubject(module, random);
  if (move == ChangePipeline || random.oneIn(10))
    pipelines.mutate(result->pipeline, module, *subject, random);
  else
    pipelines.fit(result->pipeline, module, *subject, random);
  tried = result->pipeline.steps;
  subjectOfStep = subject;
  return last = result;
}

bool IRAndPipelineMutator::tryOtherPass(ModuleOp module, Random &random) {
  subjectOfStep = !edited.empty() && !random.oneIn(4)
                      ? random.pick(edited)
                      : pickSubject(module, random);
  std::optional<PassStep> step =
      pipelines.otherStep(module, *subjectOfStep, tried, random);
  if (step)
    last->pipeline.steps = {tried.emplace_back(*step)};
  return step.has_value();
}

bool IRAndPipelineMutator::tryNextPass(ModuleOp module, const OpNames &made,
                                       Random &random) {
  std::vector<PassStep> &steps = last->pipeline.steps;
  auto op = opsByHash.find(random.pick(made.hashes()));
  if (op == opsByHash.end() || steps.size() >= kMaxChain)
    return false;
  subjectOfStep = op->second;
  std::optional<PassStep> step =
      pipelines.otherStep(module, op->second, steps, random);
  if (step)
    steps.push_back(*step);
  return step.has_value();
}

bool IRAndPipelineMutator::tryScript(ModuleOp module, Random &random) {
  OperationName op = random.oneIn(2) ? *subject : pickSubject(module, random);
  const Seed *seed = scripts.pickFor(op, random);
  if (!seed)
    return false;
  OwnedOp copy = module->clone();
  Editor editor(cast<ModuleOp>(*copy), random, vocabulary, context);
  if (!scripts.lend(*seed, op, editor))
    return false;
  last->pipeline.steps = {{kScriptPass.str(), {}, {"builtin.module"}}};
  subjectOfStep.reset();
  finish(*last, std::move(copy));
  return true;
}

std::optional<Case> IRAndPipelineMutator::followUp(const Reaction &reaction,
                                                   Random &random) {
  novelty += reaction.novelty;
  seconds += reaction.seconds;
  if (!last || last->pipeline.steps.empty() || context.focus.pipeline)
    return std::nullopt;
  if (subjectOfStep)
    pipelines.learn(last->pipeline.steps.back(), *subjectOfStep, reaction);

  // The first stands for a new mutant.
  static constexpr Move moves[] = {ChangeIR, OtherPass, NextPass, Script};
  double priors[] = {reaction.novelty > 0 ? 0.6 : 1, 6,
                     reaction.made.hashes().empty() ? 0 : 1., 0.3};
  Move move = moves[random.weighted(std::size(moves), [&](size_t index) {
    return priors[index] * context.scores.factor(arms[moves[index]]);
  })];
  ModuleOp module = workspace.load(last->body);
  if (!(move == OtherPass  ? tryOtherPass(module, random)
        : move == NextPass ? tryNextPass(module, reaction.made, random)
                           : move == Script && tryScript(module, random)))
    return std::nullopt;
  context.scores.useLastAgain(arms);
  context.scores.use(arms[move]);
  pipelines.charge(last->pipeline.steps.back());
  return last;
}

std::unique_ptr<Mutator> makeIRAndPipelineMutator(MutationContext &context) {
  return std::make_unique<IRAndPipelineMutator>(context);
}

} // namespace mlirfuzz
