include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tally_Dialect : Dialect {
  let name = "tally";
  let cppNamespace = "::tally";
}

def Tally_SumOp : Op<Tally_Dialect, "sum", [Pure]> {
  let summary = "Adds its terms up";
  let arguments = (ins Variadic<I32>:$terms);
  let results = (outs I32);
  let assemblyFormat = "`(` $terms `)` attr-dict";
  let hasFolder = 1;
}

// No test has this op, so the fuzzer must build it from this definition.
def Tally_NegateOp : Op<Tally_Dialect, "negate", [Pure]> {
  let arguments = (ins I32:$value);
  let results = (outs I32);
  let assemblyFormat = "$value attr-dict";
}
