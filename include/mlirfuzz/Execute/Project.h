// The dialects and passes under test.

#ifndef MLIRFUZZ_EXECUTE_PROJECT_H
#define MLIRFUZZ_EXECUTE_PROJECT_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlirfuzz {

/// Registers the dialects, extensions and passes to fuzz. Each program links
/// one definition; lib/Upstream has the one for MLIR itself.
void registerProject(mlir::DialectRegistry &registry);

/// The registry that registerProject() filled. The first call registers.
const mlir::DialectRegistry &projectRegistry();

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_PROJECT_H
