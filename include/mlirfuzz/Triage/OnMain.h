// Whether a finding is a bug of MLIR's main, which is all that upstream wants.

#ifndef MLIRFUZZ_TRIAGE_ONMAIN_H
#define MLIRFUZZ_TRIAGE_ONMAIN_H

#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

struct OnMain {
  enum State : uint8_t {
    NotChecked,
    Live,
    Fixed,
    /// Main's verifier, or an earlier pass, rejects the input.
    Rejected,
    /// Its syntax, a pass or an option is gone.
    NoLongerParses,
    /// Nothing fails, but a release build would not show this fault anyway.
    NeedsAssertions
  };
  State state = NotChecked;
  std::string detail;
  /// Of the main that was asked; empty if none was.
  std::string revision;

  bool isGone() const { return state == Fixed || state == Rejected; }
  /// A few words, such as "fixed on main".
  StringRef tag() const;
  /// A sentence, with the revision and the detail.
  std::string summary() const;

  void fields(this auto &self, auto visit) {
    visit("state", self.state);
    visit("detail", self.detail);
    visit("revision", self.revision);
  }
};

ArrayRef<StringRef> namesOf(OnMain::State);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_ONMAIN_H
