// A target's mutator and its runs, behind a sandbox. Any engine can drive it.

#ifndef MLIRFUZZ_ENGINE_FUZZER_H
#define MLIRFUZZ_ENGINE_FUZZER_H

#include "mlirfuzz/Engine/Coverage.h"
#include "mlirfuzz/Engine/Sandbox.h"
#include "mlirfuzz/Engine/Settings.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/Probe.h"

namespace mlirfuzz {

class Fuzzer {
public:
  Fuzzer(Target target, const Settings &settings);

  /// The next input: a seed that has not had its turn, or a variant of `parent`
  /// or of a seed. Empty if there is none this time.
  std::string next(StringRef parent, uint64_t randomSeed);

  struct Result {
    /// How far the input got; Setup if it crashed.
    Stage stage = Stage::Setup;
    /// Tells faults apart; 0 if there was none.
    uint64_t faultKey = 0;
    bool isHang = false;
    /// Whether the input is worth running through audit().
    bool wantsAudit = false;
    /// How many ops the input has, if it is valid.
    uint32_t ops = 0;
    std::vector<Feature> features;
  };
  Result run(StringRef input);

  /// Runs `input` in a context of its own. That shows what a shared one hides:
  /// dialects that a pass uses without declaring them, and leaks.
  Result audit(StringRef input);

  const Target &getTarget() const { return target; }
  Scoreboard &getScores() { return scores; }

private:
  enum Request : char { Mutate, Salvage, Run, Audit };
  double timeLimit(StringRef input) const;
  Result call(Request request, StringRef input);

  // These run in the sandbox.
  std::string handle(StringRef request);
  std::string handleMutate(StringRef parent, Random &random);
  std::string handleRun(StringRef input);
  std::string handleAudit(StringRef input);

  Target target;
  bool structured;
  Workspace workspace;
  Scoreboard scores;
  SeedPool seeds;
  Materials materials;
  std::unique_ptr<Mutator> mutator;
  Scoreboard::Arm sweepArm, seedArm, corpusArm;

  struct Progress {
    size_t sweptSeeds, mutantsOfSeeds;
    /// The passes and dialects that have been audited.
    SharedSet audited;
  };
  Shared<Progress> progress;
  std::optional<Sandbox> sandbox;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_FUZZER_H
