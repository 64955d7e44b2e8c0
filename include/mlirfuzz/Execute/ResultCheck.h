// Whether, and how hard, a run looks for wrong code.

#ifndef MLIRFUZZ_EXECUTE_RESULTCHECK_H
#define MLIRFUZZ_EXECUTE_RESULTCHECK_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>

namespace mlirfuzz {

enum class Scrutiny : uint8_t {
  None,
  /// On a few sets of arguments, as a fuzzer does.
  Quick,
  /// On many, but the blame stops at the pass.
  WithoutBisecting,
  Full
};

/// What has come of comparing a program with what the passes make of it, short
/// of a fault.
struct ResultCheck {
  bool wasAsked = false, isUnchanged = false;
  /// On how many sets of arguments both have given the same.
  int64_t agreements = 0;
  /// What could not be compared; empty if nothing.
  std::string gap;

  /// Whether there is reason to think that the output is right.
  bool isClean() const {
    return wasAsked && gap.empty() && (isUnchanged || agreements);
  }
  /// A line for people; empty if nobody has asked.
  std::string summary() const {
    if (!wasAsked || isUnchanged)
      return wasAsked ? "the passes change nothing" : "";
    if (!agreements)
      return "not checked: " + gap;
    return "the same on " + std::to_string(agreements) +
           (agreements == 1 ? " set" : " sets") + " of arguments" +
           (gap.empty() ? "" : "; otherwise not checked: " + gap);
  }

  void fields(this auto &self, auto visit) {
    visit("was_asked", self.wasAsked);
    visit("is_unchanged", self.isUnchanged);
    visit("agreements", self.agreements);
    visit("gap", self.gap);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_RESULTCHECK_H
