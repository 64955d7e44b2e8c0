#include "mlirfuzz/Campaign/Seeds.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Intake/Intake.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

/// How many of a path's seeds are tried before all are taken to be invalid.
static constexpr size_t kSample = 100;

static std::vector<Case> readSeeds(StringRef path) {
  std::vector<Case> seeds;
  for (const std::string &file : llvm::cantFail(listFiles(path)))
    for (Input &input : readInputs(file))
      if (input.testCase)
        seeds.push_back(std::move(*input.testCase));
      else
        llvm::errs() << "warning: " << input.label
                     << " is not a seed: " << printable(input.problem) << "\n";
  return seeds;
}

/// Why `targets` can do nothing with `seeds`; empty if they can.
static std::string whyUseless(ArrayRef<Case> seeds,
                              ArrayRef<std::string> targets) {
  if (seeds.empty())
    return "it holds nothing that can be read";
  std::vector<const Case *> forPasses;
  for (const Case &seed : seeds)
    for (StringRef name : targets)
      if (const Target &target = *findTarget(name); target.takes(seed.format)) {
        if (!target.passesUnderTest)
          return "";
        forPasses.push_back(&seed);
      }
  if (forPasses.empty())
    return "no target of this run takes its format";
  Replayer replayer;
  Replay replay;
  size_t stride = llvm::divideCeil(forPasses.size(), kSample);
  for (size_t index = 0; index < forPasses.size(); index += stride) {
    const Case &seed = *forPasses[index];
    replay =
        replayer.replay({seed.format, {{}, seed.pipeline.flags}, seed.body});
    if (replay.fault || replay.wasKilled || replay.stage > Stage::Verify)
      return "";
  }
  return "passes need valid IR, and it " + replay.summary();
}

Error checkSeeds(const Settings &settings, ArrayRef<std::string> targets) {
  bool hasAny = settings.defaultSeeds || settings.seeds.empty();
  for (const std::string &path : settings.seeds) {
    std::string why = whyUseless(readSeeds(path), targets);
    hasAny |= why.empty();
    if (!why.empty())
      llvm::errs() << "warning: " << printable(path)
                   << " gives no seed: " << why << "\n";
  }
  return hasAny ? Error::success()
                : createStringError("none of the --seeds can be used, so there "
                                    "is nothing to test");
}

} // namespace mlirfuzz
