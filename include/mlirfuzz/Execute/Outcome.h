// How running a case ended, when it did not crash.

#ifndef MLIRFUZZ_EXECUTE_OUTCOME_H
#define MLIRFUZZ_EXECUTE_OUTCOME_H

#include "mlirfuzz/Execute/Probe.h"

namespace mlirfuzz {

/// A broken promise of MLIR's that does not crash.
struct Violation {
  /// "invalid-output" or "round-trip".
  StringRef kind;
  std::string op;
  std::string message;

  /// Writes this and the probe as lines of the form `mlirfuzz: KEY VALUE`.
  void print(raw_ostream &os) const;
};

struct Outcome {
  /// The stage that ended the run: Done, or the one that gave `error`.
  Stage stage = Stage::Setup;
  std::string error;
  std::optional<Violation> violation;
};

/// A diagnostic without the types, numbers and names that vary with the input.
std::string generalizeMessage(StringRef message);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_OUTCOME_H
