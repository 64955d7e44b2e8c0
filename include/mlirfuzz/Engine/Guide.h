// For a target that chooses its passes: says what each run is worth, and when
// the parent should be an input that has crashed.

#ifndef MLIRFUZZ_ENGINE_GUIDE_H
#define MLIRFUZZ_ENGINE_GUIDE_H

#include "mlirfuzz/Engine/RareCrashes.h"
#include "mlirfuzz/Engine/Runner.h"
#include "mlirfuzz/Mutate/Scoreboard.h"

namespace mlirfuzz {

class Guide {
public:
  explicit Guide(Scoreboard &scores);

  /// Empty if it is the turn of a seed or of the engine's own choice.
  StringRef pick(Random &random);

  /// Takes note of a run of `input`. Returns its novelty; see Reaction.
  double learn(StringRef input, const RunResult &result,
               const Feedback &feedback);

private:
  Scoreboard &scores;
  Scoreboard::Arm unguidedArm, crashArm;
  /// An input that crashes the verifier cannot be edited, so those are apart.
  RareCrashes ofPasses, ofVerifier;
  /// Whether the inputs that are running come from one of `ofPasses`.
  bool hasPicked = false;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_GUIDE_H
