// RUN: mlir-opt %s -canonicalize
func.func @update(%all: tensor<2xi32>, %new: vector<2xi32>, %mask: vector<2xi1>, %pad: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %same = arith.maxsi %pad, %pad : i32
  %written = vector.transfer_write %new, %all[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %read = vector.mask %mask {
    vector.transfer_read %written[%c0], %same {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  return %read : vector<2xi32>
}
