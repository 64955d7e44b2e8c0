// Makes the inputs of a target. It gives out bytes and takes in feedback, and
// shares nothing else with the Runner.

#ifndef MLIRFUZZ_ENGINE_GENERATOR_H
#define MLIRFUZZ_ENGINE_GENERATOR_H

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

  /// Takes note of what the last input has done.
  void learn(const Feedback &feedback) { scores.settle(feedback); }

  /// With an aim: takes note of how near `input` has come. Returns whether it
  /// has done something new there.
  bool steer(StringRef input, const Approach &approach) {
    return steering->learn(input, approach);
  }

  const Scoreboard &getScores() const { return scores; }

private:
  class Mutating;

  const Target &target;
  Scoreboard scores;
  std::unique_ptr<Mutating> mutating;
  std::unique_ptr<Steering> steering;
  Sandbox<Mutating> sandbox;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_GENERATOR_H
