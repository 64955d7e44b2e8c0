// The MLIR that this program is built on, and its source.

#ifndef MLIRFUZZ_SYMBOLS_SOURCE_H
#define MLIRFUZZ_SYMBOLS_SOURCE_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/ADT/StringSet.h"

namespace mlirfuzz {

/// Such as "22.1.8", or "main 7e3c57157096 of 2026-10-25".
StringRef mlirVersion();

/// Whether the code under test is that of main, and no project's.
bool fuzzesMain();

/// The numbered lines around `line` of a frame's file; empty if the source is
/// not on this machine.
std::string sourceExcerpt(StringRef file, unsigned line);

/// The source on the line that an excerpt is about.
StringRef markedLineOf(StringRef excerpt);

/// The sources that this build has compiled with assertions: MLIR's from the
/// root of its tree, and a project's as absolute paths.
const llvm::StringSet<> &instrumentedSources();

/// Whether this build has compiled the source file of a frame with assertions.
/// Headers and generated code are not known to it.
bool isInstrumentedSource(StringRef file);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_SOURCE_H
