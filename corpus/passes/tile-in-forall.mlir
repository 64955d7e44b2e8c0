// RUN: mlir-opt %s -canonicalize -cse
func.func @tile(%input: tensor<2x3xf32>, %buffer: memref<4xf32>) {
  %multiples = "tosa.const_shape"() <{values = dense<2> : tensor<2xindex>}> : () -> !tosa.shape<2>
  %tiled = tosa.tile %input, %multiples : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x6xf32>
  scf.forall (%i) in (4) {
    %element = tensor.extract %tiled[%i, %i] : tensor<4x6xf32>
    memref.store %element, %buffer[%i] : memref<4xf32>
  }
  return
}
