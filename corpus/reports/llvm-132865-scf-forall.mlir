// RUN: mlir-opt %s
// https://github.com/llvm/llvm-project/issues/132865
// The loop ends in another dialect's terminator. MLIR 22 reports an error.
func.func @forall() {
  scf.forall (%i) in (4) {
    llvm.return
  }
  return
}
