// Branches and blocks go, and so does a pass that only prepares the input.

// RUN: mlirfuzz reduce %s --pipeline '-inline=default-pipeline= -canonicalize' -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=cond_br --implicit-check-not=call < %t.mlir
// CHECK: mlir-opt %s -canonicalize{{$}}
// CHECK: arith.cmpi

func.func private @compare(%a: tensor<?xi32>, %b: tensor<?xi32>, %flag: i1) -> tensor<?xi1> {
  cf.cond_br %flag, ^equal, ^less
^equal:
  %equal = arith.cmpi eq, %a, %b : tensor<?xi32>
  cf.br ^exit(%equal : tensor<?xi1>)
^less:
  %less = arith.cmpi slt, %a, %b : tensor<?xi32>
  cf.br ^exit(%less : tensor<?xi1>)
^exit(%result: tensor<?xi1>):
  return %result : tensor<?xi1>
}

func.func @main(%a: tensor<?xi32>, %flag: i1) -> tensor<?xi1> {
  %result = call @compare(%a, %a, %flag) : (tensor<?xi32>, tensor<?xi32>, i1) -> tensor<?xi1>
  return %result : tensor<?xi1>
}
