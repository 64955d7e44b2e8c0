#include "mlirfuzz/Engine/Guide.h"

namespace mlirfuzz {

/// What a crash is worth, against a new edge. It foretells further crashes far
/// better than coverage does.
static constexpr double kNewCrash = 25, kSecondCrash = 2;
/// A second that ends in a fault counts as this many against the parent.
static constexpr double kCostOfFault = 4;

Guide::Guide(Scoreboard &scores)
    : scores(scores), unguidedArm(scores.add(Scoreboard::Strategy, "unguided")),
      crashArm(scores.add(Scoreboard::Strategy, "from-rare-crash")) {}

StringRef Guide::pick(Random &random) {
  StringRef parent = scores.prefers(crashArm, 0.4, unguidedArm, random)
                         ? ofPasses.pick(random)
                         : "";
  hasPicked = !parent.empty();
  scores.use(hasPicked ? crashArm : unguidedArm);
  return parent;
}

double Guide::learn(StringRef input, const RunResult &result,
                    const Feedback &feedback) {
  if (hasPicked)
    ofPasses.charge(feedback.seconds * (result.hasFault() ? kCostOfFault : 1));
  if (result.type != RunResult::Crash)
    return feedback.isNewCoverage;
  uint32_t before = (result.stage >= Stage::Pass ? ofPasses : ofVerifier)
                        .count(result.key.place, input);
  return before == 0 ? kNewCrash : before == 1 ? kSecondCrash : 0;
}

} // namespace mlirfuzz
