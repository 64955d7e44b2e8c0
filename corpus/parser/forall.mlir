// RUN: mlir-opt %s
// One loop with an implicit terminator and one with its own.
func.func @forall(%input: tensor<4xf32>, %count: index) -> tensor<4xf32> {
  scf.forall (%i) in (%count) {
    %next = arith.addi %i, %i : index
  }
  %result = scf.forall (%i) in (4) shared_outs(%out = %input) -> (tensor<4xf32>) {
    %slice = tensor.extract_slice %input[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %slice into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %result : tensor<4xf32>
}
