// RUN: mlir-opt %s -tosa-infer-shapes
// https://github.com/llvm/llvm-project/issues/70415
// There are fewer multiples than dimensions. MLIR 22 reports an error.
func.func @tile(%input: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %multiples = "tosa.const_shape"() <{values = dense<2> : tensor<1xindex>}> : () -> !tosa.shape<1>
  %tiled = tosa.tile %input, %multiples : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?x?xf32>
  return %tiled : tensor<?x?xf32>
}
