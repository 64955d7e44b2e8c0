#include "mlirfuzz/Harness/FaultFilter.h"

namespace mlirfuzz {

std::optional<Fault> FaultFilter::faultOf(StringRef input) {
  std::optional<Case> testCase =
      llvm::expectedToOptional(harness.target.decode(input));
  return testCase ? replayer.replay(*testCase).fault : std::nullopt;
}

std::optional<Stage> FaultFilter::run(StringRef input) {
  RunResult result = harness.runner().run(input);
  if (!result.hasFault()) {
    setCounters(coverageCounters(), result.features);
    return result.stage;
  }
  auto skipped = hitsOfSkipped.find(result.key.whole());
  bool isFirst = skipped == hitsOfSkipped.end();
  if (!isFirst && !isWorthReplaying(++skipped->second))
    return std::nullopt;
  std::optional<Fault> fault = faultOf(input);
  if (!fault)
    return std::nullopt;
  bool wanted = isWanted(fault->id());
  if (wanted || isFirst)
    llvm::errs() << "mlirfuzz: " << (wanted ? "new " : "skipping known ")
                 << fault->id() << " " << fault->title << "\n";
  if (wanted)
    return harness.runHere(input, Workspace::Mode::Fresh);
  hitsOfSkipped.emplace(result.key.whole(), 1);
  return std::nullopt;
}

} // namespace mlirfuzz
