// Makes the inputs of a target. It gives out bytes and takes in feedback, and
// shares nothing else with the Runner.

#ifndef MLIRFUZZ_ENGINE_GENERATOR_H
#define MLIRFUZZ_ENGINE_GENERATOR_H

#include "mlirfuzz/Engine/Guide.h"
#include "mlirfuzz/Engine/Settings.h"
#include "mlirfuzz/Engine/Steering.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Sandbox/Sandbox.h"

namespace mlirfuzz {

class Generator {
public:
  Generator(const Target &target, const Settings &settings,
            const Aim *aim = nullptr);
  ~Generator();

  /// The next input: a seed that has not had its turn, or a variant of `parent`
  /// or of a seed. If MLIR crashes meanwhile, the input that it crashed on.
  /// Empty if there is none this time.
  std::string next(StringRef parent, uint64_t randomSeed);

  /// Takes note of what `input` has done.
  void learn(StringRef input, const RunResult &result,
             const Feedback &feedback);

  /// With an aim: takes note of how near `input` has come. Returns whether it
  /// has done something new there.
  bool steer(StringRef input, const Approach &approach) {
    return steering->learn(input, approach);
  }

  const Scoreboard &getScores() const { return scores; }

private:
  class Mutating;
  std::string vary(StringRef parent, bool shrinks, Random &random);

  const Target &target;
  bool isStructured;
  Scoreboard scores;
  std::unique_ptr<Mutating> mutating;
  std::unique_ptr<Steering> steering;
  std::unique_ptr<Guide> guide;
  /// The last mutant. AFL++ makes it in one process, and runs it in another.
  struct Latest {
    /// 0 if a seed has come since.
    uint64_t hash;
    double madeAt;
    /// Empty unless a Runner has run it.
    Reaction reaction;
  };
  Shared<Latest> latest;
  Sandbox<Mutating> sandbox;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_GENERATOR_H
