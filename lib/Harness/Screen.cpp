#include "mlirfuzz/Harness/Screen.h"

namespace mlirfuzz {

std::optional<Stage> Screen::run(StringRef input) {
  Fuzzer::Result result = harness.fuzzer().run(input);
  if (!result.faultKey) {
    setCounters(coverageCounters(), result.features);
    return result.stage;
  }
  if (skipped.contains(result.faultKey))
    return std::nullopt;
  std::optional<Case> testCase =
      llvm::expectedToOptional(harness.target.decode(input));
  std::optional<Fault> fault =
      testCase ? replayer.replay(*testCase).fault : std::nullopt;
  if (!fault)
    return std::nullopt;
  bool isKnown = known.excuses(fault->id());
  llvm::errs() << "mlirfuzz: " << (isKnown ? "skipping known " : "new ")
               << fault->id() << " " << fault->title << "\n";
  if (!isKnown)
    return harness.runHere(input, Workspace::Mode::Fresh);
  skipped.insert(result.faultKey);
  return std::nullopt;
}

} // namespace mlirfuzz
