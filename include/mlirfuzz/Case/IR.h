// Reading, printing and cutting up MLIR's own IR.

#ifndef MLIRFUZZ_CASE_IR_H
#define MLIRFUZZ_CASE_IR_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlirfuzz {

using OwnedOp = mlir::OwningOpRef<mlir::Operation *>;

/// The number of ops in `root`, with itself.
size_t countOps(mlir::Operation *root);

/// `op` in generic form, which needs neither valid IR nor the ops' own printers
/// and parsers.
std::string printGeneric(mlir::Operation *op);

/// `op`, which must be valid, in custom form.
std::string printCustom(mlir::Operation *op);

/// Printed IR without the plain module that the parser would put around it.
std::string withoutModule(StringRef text);

/// The one op in `module`, for a tool that has -no-implicit-module; `module`
/// itself if it has none or several.
mlir::Operation *withoutImplicitModule(mlir::Operation *module);

/// Whether `root` has only ops, types and attributes of `dialects`, apart from
/// modules and builtin types and attributes.
bool usesOnlyDialects(mlir::Operation *root, ArrayRef<std::string> dialects);

/// `op` as bytecode of `version` (by default the latest); empty on failure.
std::string writeBytecode(mlir::Operation *op,
                          std::optional<int64_t> version = {});

/// Parses text or bytecode as mlir-opt does, but does not verify.
OwnedOp parseIR(StringRef bytes, mlir::MLIRContext &context,
                bool implicitModule);

/// A module for each top-level op of `module`, with the symbols that it needs.
/// If `module` has a transform script, each also comes with that.
std::vector<OwnedOp> splitModule(mlir::Operation *module);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_IR_H
