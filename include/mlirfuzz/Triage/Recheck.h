// What has become of a finding on the MLIR of this build.

#ifndef MLIRFUZZ_TRIAGE_RECHECK_H
#define MLIRFUZZ_TRIAGE_RECHECK_H

#include "mlirfuzz/Triage/Finding.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

struct Recheck {
  /// "live", "fixed", "stale" or "not-checkable".
  StringRef state;
  std::string reason;

  static Recheck run(const Finding &finding, const Case &testCase,
                     Replayer &replayer);

  /// Sets the status, unless a user has put the finding aside.
  void applyTo(Finding &finding) const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_RECHECK_H
