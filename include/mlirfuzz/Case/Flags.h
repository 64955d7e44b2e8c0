// The flags of MLIR's tools that are neither passes nor translations.

#ifndef MLIRFUZZ_CASE_FLAGS_H
#define MLIRFUZZ_CASE_FLAGS_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlir {
class OpPrintingFlags;
} // namespace mlir

namespace mlirfuzz {

/// A flag, a command or a file that was asked for and is not run.
struct LeftOut {
  std::string what, why;
  /// Whether the fault that the user means could lie in it.
  bool couldMatter = false;

  bool operator==(const LeftOut &other) const {
    return what == other.what && why == other.why;
  }
};

/// Why the flag `name`, without dashes, is left out; none if it is not.
std::optional<LeftOut> leaveOutFlag(StringRef name, StringRef value);

/// Whether the flag shapes how the IR is printed, or written as bytecode.
bool isOutputOption(StringRef name);

/// Whether the flag, if it has no `=`, takes the next word as its value.
bool takesValue(StringRef name);

/// Applies the output options, each of which is `key` or `key=value`.
void applyOutputOptions(ArrayRef<std::string> options,
                        mlir::OpPrintingFlags &flags);

/// The version of bytecode that the output options ask for.
std::optional<int64_t> bytecodeVersionIn(ArrayRef<std::string> options);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_FLAGS_H
