// RUN: planted-opt %s -planted
func.func @f0(%arg0: i32) {
  %0 = arith.addi %arg0, %arg0 {fault = "freed"} : i32
  return
}
