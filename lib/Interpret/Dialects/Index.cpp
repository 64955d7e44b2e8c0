// The rules of the index dialect. An index has 64 bits.

#include "../Rules.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace mlirfuzz {

size_t predicateOf(Operation *op) {
  if (auto comparison = dyn_cast<index::CmpOp>(op))
    return static_cast<size_t>(comparison.getPred());
  return op->getAttrOfType<IntegerAttr>("predicate").getInt();
}

void addIndexRules(Semantics &table) {
  table.add(
      [](Machine &, index::ConstantOp op) { return Scalar{op.getValue()}; });
  table.add([](Machine &, index::BoolConstantOp op) {
    return Scalar::ofBool(op.getValue());
  });
  table.add([](Machine &, index::SizeOfOp) { return Scalar::ofIndex(64); });
  table.addAliases({{"index.add", "arith.addi"},
                    {"index.sub", "arith.subi"},
                    {"index.mul", "arith.muli"},
                    {"index.divs", "arith.divsi"},
                    {"index.divu", "arith.divui"},
                    {"index.ceildivs", "arith.ceildivsi"},
                    {"index.ceildivu", "arith.ceildivui"},
                    {"index.floordivs", "arith.floordivsi"},
                    {"index.rems", "arith.remsi"},
                    {"index.remu", "arith.remui"},
                    {"index.maxs", "arith.maxsi"},
                    {"index.maxu", "arith.maxui"},
                    {"index.mins", "arith.minsi"},
                    {"index.minu", "arith.minui"},
                    {"index.shl", "arith.shli"},
                    {"index.shrs", "arith.shrsi"},
                    {"index.shru", "arith.shrui"},
                    {"index.and", "arith.andi"},
                    {"index.or", "arith.ori"},
                    {"index.xor", "arith.xori"},
                    {"index.casts", "arith.extsi"},
                    {"index.castu", "arith.extui"},
                    {"index.cmp", "arith.cmpi"}});
}

} // namespace mlirfuzz
