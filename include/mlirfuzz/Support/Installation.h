// Where this program and its data are.

#ifndef MLIRFUZZ_SUPPORT_INSTALLATION_H
#define MLIRFUZZ_SUPPORT_INSTALLATION_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

/// The path of the running program.
std::string programPath();

/// The path of `relative` under the prefix that holds this program's bin/, or,
/// as OSS-Fuzz has it, the program itself.
std::string installedPath(const Twine &relative);

/// The mlir-opt, or a project's own tool like it, that has no instrumentation.
StringRef stockOptPath();

/// Whether that is MLIR's own mlir-opt, and not a project's.
bool fuzzesUpstream();

/// The path of `relative` in the user's cache.
std::string cachePath(const Twine &relative);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_INSTALLATION_H
