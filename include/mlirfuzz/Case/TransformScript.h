// Scripts of the Transform dialect. One is a pipeline that is written as IR,
// beside the ops that it works on: its payload.

#ifndef MLIRFUZZ_CASE_TRANSFORMSCRIPT_H
#define MLIRFUZZ_CASE_TRANSFORMSCRIPT_H

#include "mlirfuzz/Case/Pipeline.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlirfuzz {

/// The pass that runs a script.
inline constexpr llvm::StringLiteral kScriptPass = "transform-interpreter";

bool runsScript(const Pipeline &pipeline);

bool isScriptOp(mlir::OperationName name);

/// Whether `op` is an op of a script, or a module that has only such ops.
bool isScript(mlir::Operation &op);

/// Whether there is an op of a script anywhere under `root`.
bool hasScript(mlir::Operation *root);

/// Gives `module` a copy of the script in `donor`, in the place of its own.
/// Returns the copy, or null if `donor` has none that the pass would start.
mlir::ModuleOp copyScript(mlir::ModuleOp donor, mlir::ModuleOp module);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_TRANSFORMSCRIPT_H
