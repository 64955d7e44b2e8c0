#include "mlirfuzz/Refine/Ranges.h"

#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace mlirfuzz {

RangeCheck::RangeCheck(Operation *root) {
  solver.load<dataflow::DeadCodeAnalysis>();
  solver.load<dataflow::SparseConstantPropagation>();
  solver.load<dataflow::IntegerRangeAnalysis>();
  isSolved = succeeded(solver.initializeAndRun(root));
}

void RangeCheck::watch(Value value, const Datum &datum) {
  Type type = value.getType();
  if (first || !isSolved || isa<BaseMemRefType>(type) ||
      !getElementTypeOrSelf(type).isIntOrIndex())
    return;
  const auto *lattice =
      solver.lookupState<dataflow::IntegerValueRangeLattice>(value);
  if (!lattice || lattice->getValue().isUninitialized())
    return;
  const ConstantIntRanges &range = lattice->getValue().getValue();
  for (const Scalar &cell : datum.cells) {
    const APInt &bits = cell.bits;
    if (cell.state != Scalar::Exact ||
        bits.getBitWidth() != range.umin().getBitWidth())
      continue;
    bool isSigned = bits.slt(range.smin()) || bits.sgt(range.smax());
    if (!isSigned && bits.uge(range.umin()) && bits.ule(range.umax()))
      continue;
    Operation *op = value.getDefiningOp()
                        ? value.getDefiningOp()
                        : value.getParentBlock()->getParentOp();
    auto text = [&](const APInt &number) {
      return llvm::toString(number, 10, isSigned);
    };
    first = {op->getName().getStringRef(),
             llvm::formatv("a value is {0}, outside its {1} range [{2}, {3}]",
                           text(bits), isSigned ? "signed" : "unsigned",
                           text(isSigned ? range.smin() : range.umin()),
                           text(isSigned ? range.smax() : range.umax()))};
    return;
  }
}

} // namespace mlirfuzz
