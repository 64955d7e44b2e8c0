// What has become of a finding on the MLIR of this build.

#ifndef MLIRFUZZ_TRIAGE_RECHECK_H
#define MLIRFUZZ_TRIAGE_RECHECK_H

#include "mlirfuzz/Triage/Replayer.h"
#include "mlirfuzz/Triage/Store.h"

namespace mlirfuzz {

struct Recheck {
  enum State : uint8_t {
    Live,
    Fixed,
    /// This MLIR rejects the case before the stage of the fault.
    Stale,
    /// It does not fail, but in this build that proves nothing.
    NotCheckable,
    /// There is no run to judge by.
    NotChecked
  };
  State state;
  std::string reason;

  /// Judges by one case, which is known to be the finding's.
  static Recheck run(const Finding &finding, const Case &testCase,
                     Replayer &replayer);
  /// Judges by the stored cases.
  static Recheck run(const Finding &finding, const Store &store,
                     Replayer &replayer);

  /// Sets the status, unless a user has put the finding aside. A build on main
  /// also sets `onMain`.
  void applyTo(Finding &finding) const;

  void fields(this auto &self, auto visit) {
    visit("state", self.state);
    visit("reason", self.reason);
  }
};
ArrayRef<StringRef> namesOf(Recheck::State);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_RECHECK_H
