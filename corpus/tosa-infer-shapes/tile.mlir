// RUN: mlir-opt %s -tosa-infer-shapes
func.func @tile(%input: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %multiples = "tosa.const_shape"() <{values = dense<2> : tensor<2xindex>}> : () -> !tosa.shape<2>
  %tiled = tosa.tile %input, %multiples : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %tiled : tensor<?x?xf32>
}
