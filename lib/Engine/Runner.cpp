#include "mlirfuzz/Engine/Runner.h"

#include "mlirfuzz/Engine/PassWatch.h"
#include "mlirfuzz/Engine/RecentIR.h"
#include "mlirfuzz/Engine/Traits.h"
#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Runtime/QuickHeap.h"

#include "llvm/Support/xxhash.h"

#include <sanitizer/allocator_interface.h>

namespace mlirfuzz {

/// Holding more freed memory back would push the rest out of the core's cache.
static constexpr size_t kHeapDelay = 1 << 20;

/// The part that runs in the sandbox.
class Runner::Running : public Service {
public:
  Running(const Target &target, const Aim *aim, SharedSet &audited)
      : target(target), aim(aim), audited(audited) {
    // What is made on first use would be made again after each crash.
    PassCatalog::get();
    // The slowest of that are a translation's dialects and the canonicalizer's
    // patterns.
    if (target.pipeline)
      workspace.prepareFor(llvm::cantFail(target.decode("")));
    else
      execute(workspace,
              {Format::Text, {{{"canonicalize", {}, {"builtin.module"}}}}, ""});
    setUp = takeFeatures();
  }

  RunResult run(StringRef input);
  RunResult audit(StringRef input);
  std::vector<Feature> featuresOfSetUp() { return setUp; }
  bool recover() override { return workspace.recover(); }
  std::string salvage() override { return toWire(takeFeatures()); }

private:
  using Dialects = llvm::SmallPtrSet<mlir::Dialect *, 8>;
  static Dialects dialectsIn(mlir::Operation *root);
  bool bringsUndeclaredDialect(const PassStep &step, const Dialects &before,
                               mlir::Operation *output);

  const Target &target;
  const Aim *aim;
  SharedSet &audited;
  std::vector<Feature> setUp;
  Workspace workspace{Workspace::Mode::Reused};
  RecentIR recent;
  /// Whether the counters have been taken since anything ran.
  bool areCountersClear = false;
};

Runner::Running::Dialects Runner::Running::dialectsIn(mlir::Operation *root) {
  Dialects dialects;
  root->walk([&](mlir::Operation *op) { dialects.insert(op->getDialect()); });
  return dialects;
}

/// Says so only once for each pass, dialect and kind of input.
bool Runner::Running::bringsUndeclaredDialect(const PassStep &step,
                                              const Dialects &before,
                                              mlir::Operation *output) {
  bool found = false;
  for (mlir::Dialect *dialect : dialectsIn(output)) {
    // The fewer dialects the input has, the fewer it loads along with them.
    size_t hash =
        llvm::hash_combine(step.name, dialect, std::min(before.size(), 4U));
    found |= dialect && !before.contains(dialect) && audited.insert(hash) &&
             !workspace.declares(step, dialect->getNamespace());
  }
  return found;
}

static void describe(const Fault &fault, RunResult &result) {
  result.type =
      fault.isWrongCode() ? RunResult::WrongCode : RunResult::BrokenPromise;
  result.key = {llvm::xxh3_64bits(fault.isWrongCode()
                                      ? fault.blame.culprit
                                      : fault.failure.generalMessage),
                llvm::xxh3_64bits(fault.signature)};
}

RunResult Runner::Running::run(StringRef input) {
  quickHeapDelay = kHeapDelay;
  RunResult result;
  std::optional<Case> testCase = llvm::expectedToOptional(target.decode(input));
  if (!testCase)
    return result;
  const RecentIR::State *start = recent.find(*testCase);
  std::vector<PassStep> steps = testCase->pipeline.steps;
  if (start)
    testCase->pipeline.steps = ArrayRef(steps).drop_front(start->steps.size());
  // Going through all counters takes as long as a small pass.
  bool skipsClearing = std::exchange(areCountersClear, false) && start;

  Dialects before;
  std::optional<PassWatch> watch;
  auto beforePasses = [&](mlir::Operation *root) {
    before = dialectsIn(root);
    result.ops = countOps(root);
    if (aim)
      result.traits = traitsOf(root, aim->ops);
    if (!target.passesUnderTest)
      return;
    if (!target.pipeline)
      recent.add(*testCase, {}, root);
    if (target.choosesPasses() && !aim)
      watch.emplace(root);
    if (!skipsClearing)
      llvm::fill(coverageCounters(), 0);
    watchReturnedFrames(true);
  };
  auto afterPasses = [&](mlir::Operation *root) {
    result.wantsAudit = !target.checksResults && steps.size() == 1 &&
                        bringsUndeclaredDialect(steps[0], before, root);
    if (watch)
      result.made = watch->madeIn(root);
    if (!result.made.hashes().empty())
      recent.add(*testCase, steps, root);
  };
  if (!target.passesUnderTest || aim)
    llvm::fill(coverageCounters(), 0);
  watchReturnedFrames(!target.passesUnderTest);
  Outcome outcome = execute(
      workspace, *testCase,
      {.input = start ? start->root.get() : nullptr,
       .print = !target.passesUnderTest,
       .beforePasses = beforePasses,
       .afterPasses = afterPasses,
       .scrutiny = target.checksResults ? Scrutiny::Quick : Scrutiny::None});

  result.wasCompared = outcome.results.agreements ||
                       (outcome.fault && outcome.fault->isWrongCode());
  result.stage = outcome.stage;
  if (outcome.fault)
    describe(*outcome.fault, result);
  if (outcome.fault ? aim != nullptr
                    : !target.passesUnderTest || outcome.stage >= Stage::Pass) {
    result.features = takeFeatures();
    areCountersClear = true;
  }
  return result;
}

RunResult Runner::Running::audit(StringRef input) {
  // Only ASan's own heap knows how much is allocated.
  quickHeapDelay.reset();
  areCountersClear = false;
  RunResult result;
  std::optional<Case> testCase = llvm::expectedToOptional(target.decode(input));
  auto growth = [&] {
    size_t before = __sanitizer_get_current_allocated_bytes();
    {
      Workspace fresh(*testCase);
      result.stage = execute(fresh, *testCase).stage;
    }
    return static_cast<int64_t>(__sanitizer_get_current_allocated_bytes() -
                                before);
  };
  // Statics grow once, a leak each time. The replay asks LeakSanitizer.
  if (testCase && growth() > 0)
    if (int64_t leaked = growth(); leaked > 0 && leaked == growth()) {
      result.type = RunResult::BrokenPromise;
      result.key = {llvm::hash_combine(leaked, result.stage),
                    llvm::xxh3_64bits(testCase->pipeline.str())};
    }
  return result;
}

Runner::Runner(const Target &target, const Aim *aim)
    : target(target), aim(aim),
      sandbox({aim ? CrashDetail::Salvage : CrashDetail::Key},
              [this]() -> Running & {
                return *new Running(this->target, this->aim, *audited);
              }) {}

std::vector<Feature> Runner::featuresOfSetUp() {
  return sandbox.call(1, &Running::featuresOfSetUp)
      .answer.value_or(std::vector<Feature>());
}

static RunResult resultOf(Reply<RunResult> reply) {
  if (reply.answer)
    return std::move(*reply.answer);
  if (reply.crash && reply.crash->isInMLIR())
    return {.type = reply.crash->cause == Crash::Hang ? RunResult::Slow
                                                      : RunResult::Crash,
            .key = reply.crash->key(),
            .stage = reply.crash->probe.getStage(),
            .features =
                reply.salvaged.empty()
                    ? std::vector<Feature>()
                    : WireReader(reply.salvaged).take<std::vector<Feature>>()};
  return {reply.ending == Ending::Killed ? RunResult::Unknown
                                         : RunResult::NoFault};
}

RunResult Runner::run(StringRef input) {
  return resultOf(sandbox.call(target.timeLimit(input), &Running::run, input));
}

RunResult Runner::audit(StringRef input) {
  return resultOf(
      sandbox.call(4 * target.timeLimit(input), &Running::audit, input));
}

} // namespace mlirfuzz
