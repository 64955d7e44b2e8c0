// Judges a case by running it here and on the baseline. Ids cannot do that:
// they change when lines move, and no list of old ones is ever complete.

#ifndef MLIRFUZZ_TRIAGE_COMPARER_H
#define MLIRFUZZ_TRIAGE_COMPARER_H

#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Triage/Baseline.h"
#include "mlirfuzz/Triage/Comparison.h"

namespace mlirfuzz {

class Comparer {
public:
  Comparer(const Baseline &baseline, Replayer &replayer)
      : baseline(baseline), replayer(replayer),
        server({baseline.path, kServeCommand.str()}),
        ownServer({programPath(), kServeCommand.str()}) {}

  /// `here` is a replay of the case on this build.
  Comparison compare(const Case &testCase, const Replay &here);

  /// One run on the baseline, of a case that has `fault` here. This is no
  /// evidence; see Replayer::tryQuickly().
  Trial tryQuickly(const Case &testCase, const Fault &fault);

  /// Whether the baseline is like mlir-opt, and its counterpart shows `fault`.
  bool failsOwnTool(const Case &testCase, const Fault &fault) const;

  /// Whether `before` is a fault that the change fixes for another input, and
  /// `fault` much the same.
  bool isUnfixed(const Trial &before, const Fault &fault) const;

private:
  /// `fault` is what the case has on this build's mlirfuzz.
  Trial runTool(const ExternalTool &tool, const Case &testCase,
                const std::optional<Fault> &fault) const;
  Trial runBefore(const Case &testCase, const std::optional<Fault> &fault,
                  TrialRequest request);

  const Baseline &baseline;
  Replayer &replayer;
  Coprocess server, ownServer;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_COMPARER_H
