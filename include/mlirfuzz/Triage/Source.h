// The MLIR that this program is built on, and its source.

#ifndef MLIRFUZZ_TRIAGE_SOURCE_H
#define MLIRFUZZ_TRIAGE_SOURCE_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

StringRef mlirVersion();

/// The numbered lines around `line` of a frame's file; empty if the source is
/// not on this machine.
std::string sourceExcerpt(StringRef file, unsigned line);

/// Whether this build has assertions in `function`. `file` may be unknown.
bool isInstrumented(StringRef file, StringRef function);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_SOURCE_H
