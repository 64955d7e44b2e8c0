// Branches and blocks go, and so does a pass that only prepares the input.

// REQUIRES: mlir-source
// RUN: env PLANTED_BRANCHES=1 planted-mlirfuzz reduce %s \
// RUN:   --pipeline '-inline=default-pipeline= -canonicalize' -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=cond_br --implicit-check-not=call < %t.mlir
// CHECK: planted-opt %s -canonicalize{{$}}
// CHECK: planted.equal

func.func private @compare(%a: tensor<?xi32>, %b: tensor<?xi32>, %flag: i1) -> tensor<?xi1> {
  cf.cond_br %flag, ^equal, ^swapped
^equal:
  %equal = planted.equal %a, %b : tensor<?xi32>
  cf.br ^exit(%equal : tensor<?xi1>)
^swapped:
  %swapped = planted.equal %b, %a : tensor<?xi32>
  cf.br ^exit(%swapped : tensor<?xi1>)
^exit(%result: tensor<?xi1>):
  return %result : tensor<?xi1>
}

func.func @main(%a: tensor<?xi32>, %flag: i1) -> tensor<?xi1> {
  %result = call @compare(%a, %a, %flag) : (tensor<?xi32>, tensor<?xi32>, i1) -> tensor<?xi1>
  return %result : tensor<?xi1>
}
