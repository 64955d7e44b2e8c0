// RUN: planted-opt %s -canonicalize
func.func @unrelated(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
func.func @compare(%input: tensor<?xi64>, %other: tensor<?xi64>, %flag: i1) -> tensor<?xi1> {
  %result = scf.if %flag -> tensor<?xi1> {
    %same = planted.equal %input, %input {note = "unimportant"} : tensor<?xi64>
    scf.yield %same : tensor<?xi1>
  } else {
    %sum = arith.addi %input, %other : tensor<?xi64>
    %less = arith.cmpi slt, %sum, %other {note = "unimportant"} : tensor<?xi64>
    scf.yield %less : tensor<?xi1>
  }
  return %result : tensor<?xi1>
}
