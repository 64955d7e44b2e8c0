// RUN: mlir-opt %s -planted
func.func @puzzle() attributes {puzzle = array<i64: 50, 50, 50, 50, 50, 50, 50>} {
  return
}
