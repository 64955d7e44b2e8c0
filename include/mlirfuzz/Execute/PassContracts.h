// What each pass promises about the programs that it makes.

#ifndef MLIRFUZZ_EXECUTE_PASSCONTRACTS_H
#define MLIRFUZZ_EXECUTE_PASSCONTRACTS_H

#include "mlirfuzz/Case/Pipeline.h"

namespace mlirfuzz {

struct PassContract {
  enum Promise : uint8_t {
    SameBehavior,
    /// Only if its caller has checked that it may run. What it breaks is
    /// disputed.
    UpToCaller,
    /// The same behavior, but what it does to floats is disputed.
    SameButForRounding,
    /// It is there to change what a program computes.
    Nothing
  };
  Promise promise = SameBehavior;
  /// Why it promises less.
  StringRef reason;
};

PassContract contractOf(const PassStep &step);

/// Whether the pass relies on the integer range analysis.
bool usesRanges(StringRef pass);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_PASSCONTRACTS_H
