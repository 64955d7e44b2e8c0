// What the files of the planted project share.

#ifndef MLIRFUZZ_TEST_PLANTED_PLANTED_H
#define MLIRFUZZ_TEST_PLANTED_PLANTED_H

#include "llvm/ADT/StringRef.h"

namespace mlir {
class Dialect;
class DialectRegistry;
} // namespace mlir

namespace planted {

/// The compiler cannot tell what this holds.
inline char *volatile pointer;
inline char *keep(char *value) {
  pointer = value;
  return pointer;
}

/// Registers the dialects and MLIR's passes. Planted passes register
/// themselves.
void registerAll(mlir::DialectRegistry &registry);

void registerDialect(mlir::DialectRegistry &registry);
void addOps(mlir::Dialect &dialect);
void addOpsWithDefaults(mlir::Dialect &dialect);

// Two environment variables, each a list with commas, stand in for a newer
// version of the project.

/// Whether PLANTED_FIXED names `fault`, which is then switched off.
bool isFixed(llvm::StringRef fault);

/// Whether PLANTED_REJECT names `op`, which then does not verify.
bool isRejected(llvm::StringRef op);

} // namespace planted

#endif // MLIRFUZZ_TEST_PLANTED_PLANTED_H
