func.func @unrelated(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
func.func @compare(%input: tensor<?xi64>, %flag: i1) -> tensor<?xi1> {
  %result = scf.if %flag -> tensor<?xi1> {
    %same = arith.cmpi eq, %input, %input : tensor<?xi64>
    scf.yield %same : tensor<?xi1>
  } else {
    %zero = arith.constant 0 : index
    %size = tensor.dim %input, %zero : tensor<?xi64>
    %empty = tensor.empty(%size) {note = "unimportant"} : tensor<?xi1>
    scf.yield %empty : tensor<?xi1>
  }
  return %result : tensor<?xi1>
}
