// Brings a program into the dialects that the interpreter has rules for.

#ifndef MLIRFUZZ_EXECUTE_LOWERING_H
#define MLIRFUZZ_EXECUTE_LOWERING_H

#include "mlirfuzz/Execute/Workspace.h"

namespace mlirfuzz {

/// A program in the form that the interpreter gets.
struct Interpretable {
  /// Runs the lowerings that Semantics names for the ops of `given`, on a copy
  /// and without folding them.
  Interpretable(Workspace &workspace, mlir::Operation *given);

  bool isLowered() const { return lowered.get() != nullptr; }

  /// Null if it needs no lowering, or one fails.
  OwnedOp lowered;
  /// That, or else what was given.
  mlir::Operation *root;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_LOWERING_H
