// A build from before a change, to run cases on.

#ifndef MLIRFUZZ_TRIAGE_BASELINE_H
#define MLIRFUZZ_TRIAGE_BASELINE_H

#include "mlirfuzz/Support/Coprocess.h"
#include "mlirfuzz/Triage/ExternalTool.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

/// One run of a case, in terms that hold for any build.
struct Trial {
  bool fails = false;
  /// Whether nothing is known.
  bool wasKilled = false;
  std::string summary;
  /// Of a fault that mlirfuzz has seen.
  std::string id, kind, function;

  static Trial of(const Replay &replay);

  /// Whether it has `fault`, as far as that can be told across a change.
  bool resembles(const Fault &fault) const {
    return fails && (id.empty() || (kind == fault.failure.name &&
                                    function == fault.blame.function));
  }

  void fields(this auto &self, auto visit) {
    visit("fails", self.fails);
    visit("killed", self.wasKilled);
    visit("summary", self.summary);
    visit("id", self.id);
    visit("kind", self.kind);
    visit("function", self.function);
  }
};

struct Baseline {
  /// `path` is the other build's mlirfuzz, or a program like mlir-opt.
  static Expected<Baseline> open(StringRef path);

  std::string path;
  /// If it is like mlir-opt: that program, and this build's counterpart.
  std::optional<ExternalTool> tool, ownTool;
  /// The ids, on the baseline, of the faults that the change is seen to fix.
  std::set<std::string> fixedIds;
};

/// How to run a case.
struct TrialRequest {
  /// Case::pack(), in base 64.
  std::string packed;
  double seconds = 0;
  /// Whether a warm process will do.
  bool isQuick = false;
  /// See Replayer::replayShaken().
  int64_t shake = 0;

  void fields(this auto &self, auto visit) {
    visit("case", self.packed);
    visit("seconds", self.seconds);
    visit("quick", self.isQuick);
    visit("shake", self.shake);
  }
};

inline constexpr llvm::StringLiteral kServeCommand = "serve-baseline";

/// What that command does: answers each TrialRequest on standard input with a
/// Trial, and `null` with the list of prebuilt libraries.
Error serveAsBaseline();

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_BASELINE_H
