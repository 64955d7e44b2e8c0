// Brings a program into the dialects that the interpreter has rules for.

#ifndef MLIRFUZZ_EXECUTE_LOWERING_H
#define MLIRFUZZ_EXECUTE_LOWERING_H

#include "mlirfuzz/Execute/Workspace.h"

namespace mlirfuzz {

/// A copy of `root` after the lowerings that Semantics names for its ops; null
/// if it needs none, or one fails. No op is folded meanwhile.
OwnedOp lowerForInterpreter(Workspace &workspace, mlir::Operation *root);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_LOWERING_H
