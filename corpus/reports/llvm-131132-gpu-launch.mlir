// RUN: mlir-opt %s -test-ir-visitors
// https://github.com/llvm/llvm-project/issues/131132
// The pass erases the body's arguments, then prints a block, which verifies.
func.func @launch(%size: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %size, %gz = %size)
             threads(%tx, %ty, %tz) in (%sx = %size, %sy = %size, %sz = %size) {
    gpu.terminator
  }
  return
}
