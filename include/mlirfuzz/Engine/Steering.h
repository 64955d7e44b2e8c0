// Chooses what to run or mutate next in a campaign that aims at a change.

#ifndef MLIRFUZZ_ENGINE_STEERING_H
#define MLIRFUZZ_ENGINE_STEERING_H

#include "mlirfuzz/Engine/NearInputs.h"
#include "mlirfuzz/Engine/SeedSearch.h"
#include "mlirfuzz/Engine/Target.h"

namespace mlirfuzz {

class Steering {
public:
  /// This adds arms to `scores`.
  Steering(const Aim &aim, const Target &target, const SeedPool &seeds,
           Scoreboard &scores);

  struct Move {
    /// The input to mutate, unless there is a seed to run as it is.
    std::string parent;
    const Seed *seed = nullptr;
    /// Whether to cut the parent down, in place of mutating it.
    bool shrinks = false;
  };
  Move next(Random &random);

  /// Returns whether `input` has done something new near the change.
  bool learn(StringRef input, const Approach &approach);

private:
  /// A promising seed under a pipeline that reaches the change, or may do so.
  std::string cross(StringRef near, Random &random) const;

  const Aim &aim;
  const Target &target;
  Scoreboard &scores;
  Scoreboard::Arm searchArm, crossArm, seedArm, mutantArm, shrinkArm;
  SeedSearch search;
  NearInputs inputs;
  /// The user's seeds that enter a changed function, such as a patch's tests.
  std::vector<std::string> own;
  /// The seed that is running, if one is.
  const Seed *seed = nullptr;

  /// Whether the input that is running is a part of a seed.
  bool isShrunk = false;
  /// How many of the latest seeds have entered a changed function, from 0 to 1.
  double searchYield = 1;
  double best = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_STEERING_H
