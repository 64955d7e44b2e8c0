// RUN: mlir-opt %s -cse -affine-loop-invariant-code-motion -symbol-dce
func.func @fill(%cells: memref<2xi32>, %count: index, %x: i32, %y: i32) -> i32 {
  %product = arith.muli %x, %y : i32
  affine.for %i = 0 to %count {
    affine.store %x, %cells[1] : memref<2xi32>
  }
  return %product : i32
}
