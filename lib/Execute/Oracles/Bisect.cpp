#include "Bisect.h"

#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Support/CppName.h"

#include "llvm/Support/SaveAndRestore.h"
#include <numeric>

using namespace mlir;

namespace mlirfuzz {

namespace {
/// A run of one step in which only the first patterns and folds are tried.
struct PartialRun {
  PartialRun(Workspace &workspace, const PassStep &step, Operation *input,
             size_t limit, bool keepsPatterns = false)
      : output(input->clone()) {
    bool isInside = false;
    auto count = [&](Operation &op, const tracing::Action *pattern,
                     function_ref<void()> run) {
      // What a pattern starts is a part of it.
      bool counts = !isInside && !(pattern && keepsPatterns);
      if (counts && ++attempts > limit)
        return;
      if (counts && attempts == limit)
        last = BlamedRewrite::of(op, pattern);
      llvm::SaveAndRestore inside(isInside, true);
      run();
    };
    llvm::SaveAndRestore<decltype(rewriteHook)> hook(rewriteHook, count);
    if (failed(workspace.runPasses({{step}}, *output)))
      output = nullptr;
  }

  /// Null if the step has failed.
  OwnedOp output;
  size_t attempts = 0;
  BlamedRewrite last;
};
} // namespace

BlamedStep findWrongStep(Workspace &workspace, const Pipeline &pipeline,
                         Operation *input, WrongTest isWrong) {
  OwnedOp current = input->clone();
  for (const PassStep &step : ArrayRef(pipeline.steps).drop_back()) {
    PartialRun run(workspace, step, *current, SIZE_MAX);
    if (!run.output || isWrong(*run.output).value_or(false))
      return {&step, std::move(current)};
    current = std::move(run.output);
  }
  return {&pipeline.steps.back(), std::move(current)};
}

static std::optional<BlamedRewrite> bisect(Workspace &workspace,
                                           const BlamedStep &blamed,
                                           WrongTest isWrong,
                                           bool keepsPatterns) {
  BlamedRewrite culprit;
  auto isWrongAfter = [&](size_t limit) -> std::optional<bool> {
    PartialRun run(workspace, *blamed.step, blamed.input.get(), limit,
                   keepsPatterns);
    std::optional<bool> verdict =
        run.output ? isWrong(*run.output) : std::nullopt;
    if (verdict == true)
      culprit = run.last;
    return verdict;
  };
  size_t right = 0,
         wrong = PartialRun(workspace, *blamed.step, blamed.input.get(),
                            SIZE_MAX, keepsPatterns)
                     .attempts;
  std::optional<bool> below = wrong ? isWrongAfter(0) : true;
  if (below == true || isWrongAfter(wrong) != true)
    return std::nullopt;
  while (wrong - right > 1) {
    size_t middle = std::midpoint(right, wrong);
    std::optional<bool> verdict = isWrongAfter(middle);
    (verdict == true ? wrong : right) = middle;
    below = verdict == true ? below : verdict;
  }
  return below ? std::optional(culprit) : std::nullopt;
}

std::optional<BlamedRewrite> findWrongRewrite(Workspace &workspace,
                                              const BlamedStep &blamed,
                                              WrongTest isWrong) {
  // A conversion may need all its patterns, but it can do without its folds.
  return bisect(workspace, blamed, isWrong, /*keepsPatterns=*/false)
      .or_else([&] {
        return bisect(workspace, blamed, isWrong, /*keepsPatterns=*/true);
      });
}

} // namespace mlirfuzz
