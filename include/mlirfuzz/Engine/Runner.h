// Runs the inputs of a target in a sandbox. It takes in bytes and gives out
// what they did, and shares nothing else with the Generator.

#ifndef MLIRFUZZ_ENGINE_RUNNER_H
#define MLIRFUZZ_ENGINE_RUNNER_H

#include "mlirfuzz/Engine/Aim.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Mutate/Reaction.h"
#include "mlirfuzz/Runtime/Coverage.h"
#include "mlirfuzz/Sandbox/Sandbox.h"

namespace mlirfuzz {

struct RunResult {
  enum Type : uint8_t {
    NoFault,
    Crash,
    /// A replay decides whether it really hangs.
    Slow,
    /// What an oracle or an audit finds.
    BrokenPromise,
    WrongCode,
    /// Its process was killed, so nothing is known.
    Unknown
  };
  Type type = NoFault;
  /// With a fault: what tells it from others.
  FaultKey key{0, 0};
  /// How far the input got.
  Stage stage = Stage::Setup;
  /// Whether the input is worth running through audit().
  bool wantsAudit = false;
  /// Whether the passes have changed a program, and it has been run on both
  /// sides.
  bool wasCompared = false;
  /// How many ops the input has, if it is valid.
  uint32_t ops = 0;
  /// With an aim, a fault has these too.
  std::vector<Feature> features;
  /// With an aim: see Traits.h.
  std::vector<uint64_t> traits;
  /// For a target that chooses its passes: see Reaction.
  OpNames made;

  bool hasFault() const { return type != NoFault && type != Unknown; }

  void fields(this auto &self, auto visit) {
    visit("type", self.type);
    visit("key", self.key);
    visit("stage", self.stage);
    visit("wants_audit", self.wantsAudit);
    visit("was_compared", self.wasCompared);
    visit("ops", self.ops);
    visit("features", self.features);
    visit("traits", self.traits);

    visit("made", self.made);
  }
};

class Runner {
public:
  explicit Runner(const Target &target, const Aim *aim = nullptr);

  RunResult run(StringRef input);

  /// Runs `input` in a context of its own. That shows what a shared one hides:
  /// dialects that a pass uses without declaring them, and leaks.
  RunResult audit(StringRef input);

  /// What has run before any input, such as the set-up of dialects.
  std::vector<Feature> featuresOfSetUp();

  const Target &target;
  const Aim *const aim;

private:
  class Running;

  /// The passes and dialects that have been audited.
  Shared<SharedSet> audited;

  Sandbox<Running> sandbox;
};

/// Whether the input that has a key for the `hits`th time is worth a replay.
/// The first may not replay, and a key may stand for several faults, so others
/// follow, ever more rarely.
inline bool isWorthReplaying(int64_t hits) { return llvm::isPowerOf2_64(hits); }

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_RUNNER_H
