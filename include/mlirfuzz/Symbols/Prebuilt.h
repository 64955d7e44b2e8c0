// The libraries of MLIR that this program has as they were installed: without
// assertions, coverage or lines.

#ifndef MLIRFUZZ_SYMBOLS_PREBUILT_H
#define MLIRFUZZ_SYMBOLS_PREBUILT_H

#include "mlirfuzz/Support/LLVM.h"

#include <set>
#include <string>

namespace mlirfuzz {

/// Names such as "MLIRFuncToLLVM".
using Libraries = std::set<std::string>;

/// A twin of a build, in the cache, with further libraries instrumented.
struct Extension {
  /// The prefix of that build.
  std::string base;
  Libraries libraries;

  /// A build counts as its own extension, by no library.
  static const Extension &ofThisProgram();
};

inline const Libraries &extraLibraries() {
  return Extension::ofThisProgram().libraries;
}

Libraries prebuiltLibraries();

/// The size of the library's code, in bytes; 0 if it is not prebuilt.
size_t prebuiltSize(StringRef library);
inline bool isPrebuilt(StringRef library) { return prebuiltSize(library); }

/// The prebuilt library that has the code at `address`; empty if none has.
StringRef prebuiltLibraryAt(uintptr_t address);

/// The prebuilt libraries that `work` calls into.
Libraries prebuiltLibrariesRunBy(function_ref<void()> work);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_PREBUILT_H
