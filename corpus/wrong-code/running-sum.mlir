// RUN: mlir-opt %s -canonicalize
func.func @running_sum(%cells: memref<6xi32>, %start: i32) -> i32 {
  %total = affine.for %i = 0 to 6 iter_args(%sum = %start) -> i32 {
    %cell = affine.load %cells[%i] : memref<6xi32>
    %more = arith.addi %sum, %cell : i32
    affine.store %more, %cells[%i] : memref<6xi32>
    affine.yield %more : i32
  }
  return %total : i32
}
