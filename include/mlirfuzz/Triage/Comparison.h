// What a case does with a change, against what it does without.

#ifndef MLIRFUZZ_TRIAGE_COMPARISON_H
#define MLIRFUZZ_TRIAGE_COMPARISON_H

#include "mlirfuzz/Support/Fields.h"

#include <string>

namespace mlirfuzz {

struct Comparison {
  enum State : uint8_t {
    NotCompared,
    /// It fails with the change, every time, and never without.
    Introduced,
    /// The same, but other inputs have that fault without the change too.
    NewWay,
    /// It fails both ways, with a fault that the change fixes for another
    /// input.
    Unfixed,
    /// It fails both ways.
    Old,
    /// It fails only with the change, but not every time.
    Unsteady,
    /// The baseline is a release build, which cannot show this fault.
    NotComparable,
    /// It fails without the change, every time, and never with it.
    Fixed,
    FailsNeither,
    /// There is no run to judge by.
    NotChecked
  };
  State state = NotCompared;
  /// What it does without the change, and the id of its fault there, if any.
  std::string before, idBefore;

  bool isIntroduced() const { return state == Introduced || state == NewWay; }
  /// Whether the author of the change has to look at it.
  bool concernsChange() const { return isIntroduced() || state == Unfixed; }

  void fields(this auto &self, auto visit) {
    visit("state", self.state);
    visit("before", self.before);
    visit("id_before", self.idBefore);
  }
};
ArrayRef<StringRef> namesOf(Comparison::State);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_COMPARISON_H
