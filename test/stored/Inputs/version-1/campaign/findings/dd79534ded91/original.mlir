// RUN: planted-opt %s -planted
func.func @subject(%a: i32, %b: i32) -> i32 {
  %product = arith.muli %a, %b : i32
  %sum = arith.addi %product, %b {fault = "null"} : i32
  %difference = arith.subi %sum, %a : i32
  return %difference : i32
}
