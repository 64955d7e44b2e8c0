// RUN: tally-opt %s -tally-lower-sums | FileCheck %s

// CHECK-COUNT-2: arith.addi
func.func @three(%a: i32, %b: i32, %c: i32) -> i32 {
  %0 = tally.sum(%a, %b, %c)
  return %0 : i32
}
