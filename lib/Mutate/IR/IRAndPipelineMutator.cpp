// Makes valid IR together with a pipeline that concerns it.

#include "IRMutator.h"

#include "mlirfuzz/Mutate/PipelineMutator.h"

using namespace mlir;

namespace mlirfuzz {

/// A pass's output may be larger, since lowering makes several ops of one.
static constexpr size_t kMaxLoweredOps = 64;

namespace {
class IRAndPipelineMutator : public IRMutator {
public:
  explicit IRAndPipelineMutator(MutationContext &context)
      : IRMutator(context, /*keepValid=*/true), pipelines(context) {
    for (StringRef name :
         {"ir", "pipeline", "lowering-chain", "seed-under-pass"})
      arms.push_back(context.scores.add(Scoreboard::Strategy, name));
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override;

private:
  enum Move : uint8_t { ChangeIR, ChangePipeline, Lower, Sweep };

  std::optional<Case> nextOfSweep();

  PipelineMutator pipelines;
  SmallVector<Scoreboard::Arm> arms;
  Shared<size_t> sweepPosition;
};
} // namespace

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
  static constexpr double usual[] = {70, 24, 3, 4}, aimed[] = {90, 9, 1, 0};
  const double *priors = context.focus.isAimed ? aimed : usual;
  auto move = static_cast<Move>(random.weighted(arms.size(), [&](size_t index) {
    return priors[index] * context.scores.factor(arms[index]);
  }));
  subject.reset();
  std::optional<Case> result;
  if (move == Lower)
    result = lowerOnce(parent, kMaxLoweredOps);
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
  if (!subject)
    subject = pickSubject(module, random);
  if (move == ChangePipeline ||
      (move == ChangeIR && random.oneIn(context.focus.isAimed ? 10 : 3)))
    pipelines.mutate(result->pipeline, module, *subject, random);
  else
    pipelines.fit(result->pipeline, module, *subject, random);
  return result;
}

std::unique_ptr<Mutator> makeIRAndPipelineMutator(MutationContext &context) {
  return std::make_unique<IRAndPipelineMutator>(context);
}

} // namespace mlirfuzz
