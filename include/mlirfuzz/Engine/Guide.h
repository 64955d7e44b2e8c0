// Chooses parents for a target that chooses its passes, by what earlier inputs
// have done.

#ifndef MLIRFUZZ_ENGINE_GUIDE_H
#define MLIRFUZZ_ENGINE_GUIDE_H

#include "mlirfuzz/Engine/Frontier.h"
#include "mlirfuzz/Engine/Runner.h"
#include "mlirfuzz/Mutate/Scoreboard.h"
#include "mlirfuzz/Mutate/SeedPool.h"

namespace mlirfuzz {

class Guide {
public:
  /// Without `usesCoverage`, it goes only by crashes.
  Guide(const Target &target, Scoreboard &scores, bool usesCoverage);

  /// Empty if it is the turn of a seed or of the engine's own choice.
  StringRef pick(Random &random);

  /// Takes note of a run of `input`, which may be a mutant of `seed`. Returns
  /// its novelty; see Reaction.
  double learn(StringRef input, const Seed *seed, const RunResult &result,
               const Feedback &feedback);

private:
  std::string parentFor(StringRef input, const Seed *seed) const;

  const Target &target;
  Scoreboard &scores;
  bool usesCoverage;
  Frontier matches, crashes;
  struct Source {
    /// Null for the parents that are not the guide's.
    const Frontier *frontier;
    double prior;
    Scoreboard::Arm arm;
  };
  std::vector<Source> sources;
  /// The parent of the inputs that are running.
  std::shared_ptr<Frontier::Parent> current;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_GUIDE_H
