// Registers all that upstream's mlir-opt has.
//
// cmake/Upstream.cmake has renamed that tool's main(), and the driver that it
// hands its registry to.

#include "mlirfuzz/Execute/Project.h"

#include "mlir/IR/DialectRegistry.h"

int optMain(int argc, char **argv) asm("mlirfuzzOptMain");
llvm::LogicalResult
takeRegistry(int, char **, llvm::StringRef,
             mlir::DialectRegistry &registry) asm("mlirfuzzTakeRegistry");

static mlir::DialectRegistry *destination;

llvm::LogicalResult takeRegistry(int, char **, llvm::StringRef,
                                 mlir::DialectRegistry &registry) {
  registry.appendTo(*destination);
  return llvm::success();
}

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  destination = &registry;
  optMain(0, nullptr);
}
