// For the tests that need MLIR's source, and its assertions.

#ifndef UNITTESTS_OVERLAY_H
#define UNITTESTS_OVERLAY_H

#include "mlirfuzz/Support/Installation.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

inline bool hasOverlay() {
  return llvm::sys::fs::exists(installedPath("share/mlirfuzz/source"));
}

} // namespace mlirfuzz

#endif // UNITTESTS_OVERLAY_H
