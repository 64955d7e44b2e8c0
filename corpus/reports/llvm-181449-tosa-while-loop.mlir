// RUN: mlir-opt %s -tosa-infer-shapes
// https://github.com/llvm/llvm-project/issues/181449
// The loop's argument gets a new type and has a user outside TOSA, so it needs
// a cast, but it has no defining op to put the cast after.
func.func @loop(%start: tensor<2xf32>, %more: tensor<i1>) {
  %end = tosa.while_loop (%value = %start) : (tensor<2xf32>) -> tensor<?xf32> {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%value: tensor<?xf32>):
    %other = tensor.cast %value : tensor<?xf32> to tensor<*xf32>
    %next = tosa.abs %value : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %next : tensor<?xf32>
  }
  return
}
