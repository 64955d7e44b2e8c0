// RUN: mlir-opt %s -tosa-infer-shapes
// The loop's argument gets a new type, and all its users are in TOSA.
func.func @loop(%start: tensor<2xf32>, %more: tensor<i1>) {
  %end = tosa.while_loop (%value = %start) : (tensor<2xf32>) -> tensor<?xf32> {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%value: tensor<?xf32>):
    %next = tosa.abs %value : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %next : tensor<?xf32>
  }
  return
}
