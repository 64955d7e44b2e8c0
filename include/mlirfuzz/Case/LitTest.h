// The parts of a lit test or of one of MLIR's crash reproducers.

#ifndef MLIRFUZZ_CASE_LITTEST_H
#define MLIRFUZZ_CASE_LITTEST_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct LitTest {
  /// The arguments of each call of an mlir-opt-like program, without repeats.
  std::vector<std::string> commands;
  /// The independent inputs between `// -----` lines. They point into the text.
  std::vector<StringRef> chunks;

  static LitTest parse(StringRef text);
};

/// The arguments of the mlir-opt calls in a shell command, as one list. Calls
/// that are piped into each other run their passes one after the other.
std::optional<std::string> argumentsOfCommand(StringRef command);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_LITTEST_H
