// RUN: planted-opt %s -canonicalize
func.func @f0(%arg0: tensor<?xi32>) -> tensor<?xi1> {
  %0 = planted.equal %arg0, %arg0 : tensor<?xi32>
  return %0 : tensor<?xi1>
}
