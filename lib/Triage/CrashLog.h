// Reads what the C library, LLVM and the sanitizers print when a program fails.

#ifndef MLIRFUZZ_LIB_TRIAGE_CRASHLOG_H
#define MLIRFUZZ_LIB_TRIAGE_CRASHLOG_H

#include "mlirfuzz/Fault/Failure.h"
#include "mlirfuzz/Symbols/Symbolizer.h"

namespace mlirfuzz {

/// The failure of a program that has got `signal`.
Failure readSignal(int signal, StringRef log);

/// What AddressSanitizer's report sums up; none if it names no error.
std::optional<Failure> readSanitizerError(StringRef log);
Failure readLeak(StringRef log);

struct LogExcerpt {
  /// The lines and the frames that tell a reader something.
  std::string text;
  /// Sanitizers add the stacks that allocated and freed; this is the fault's.
  std::vector<Frame> firstStack;
};
LogExcerpt excerptOf(StringRef log, Symbolizer &symbolizer);

/// The frames of a stack that tell a reader something: none of the runtime's,
/// and of other noise only that in which the failure is.
std::string formatStack(ArrayRef<Frame> stack);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_TRIAGE_CRASHLOG_H
