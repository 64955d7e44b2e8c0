// RUN: mlir-opt %s
// The harness writes text seeds as bytecode before it mutates them.
func.func @loop(%count: index) -> vector<2xf32> {
  %step = arith.constant 1 : index
  %start = arith.constant dense<[1.0, 2.0]> : vector<2xf32> loc(fused["a":1:2, "b"])
  %end = scf.for %i = %step to %count step %step iter_args(%sum = %start) -> vector<2xf32> {
    %next = arith.addf %sum, %start fastmath<nnan> : vector<2xf32>
    scf.yield %next : vector<2xf32>
  }
  return %end : vector<2xf32>
}
