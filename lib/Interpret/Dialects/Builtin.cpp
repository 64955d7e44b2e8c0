// The rules of the builtin dialect.

#include "../Rules.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

/// The widths of the cells of a value of `type`; none if that is not fixed.
static std::optional<SmallVector<unsigned>> layoutOf(Type type) {
  SmallVector<unsigned> widths;
  if (auto memref = dyn_cast<MemRefType>(type); memref && memref.isStrided())
    widths.assign(3 + 2 * memref.getRank(), 64);
  else if (isa<TensorType, BaseMemRefType>(type))
    return std::nullopt;
  else
    forEachLeaf(type,
                [&](Type leaf, int64_t) { widths.push_back(widthOf(leaf)); });
  return widths;
}

std::optional<Datum> convertType(Datum value, Type from, Type to) {
  auto isSignedness = [&] {
    auto one = dyn_cast<ShapedType>(from), other = dyn_cast<ShapedType>(to);
    return one && other && isa<IntegerType>(one.getElementType()) &&
           isa<IntegerType>(other.getElementType()) &&
           one.getElementTypeBitWidth() == other.getElementTypeBitWidth() &&
           one.clone(other.getElementType()) == other;
  };
  if (from == to || isSignedness())
    return value;
  std::optional<SmallVector<unsigned>> widths = layoutOf(to);
  if (!widths || !layoutOf(from) ||
      (isa<MemRefType>(from) && isa<MemRefType>(to)) ||
      (isa<FloatType>(getElementTypeOrSelf(from)) &&
       isa<IntegerType, FloatType>(getElementTypeOrSelf(to)) &&
       getElementTypeOrSelf(from) != getElementTypeOrSelf(to)))
    return std::nullopt;
  if (isa<ComplexType>(from) && widths->size() == 2)
    value.cells = {value.cells[0].part(0), value.cells[0].part(1)};
  if (isa<ComplexType>(to) && value.cells.size() == 2)
    value = Scalar::ofParts(value.cells[0], value.cells[1]);
  if (!llvm::equal(value.cells, *widths,
                   [](const Scalar &cell, unsigned width) {
                     return cell.bits.getBitWidth() == width;
                   }))
    return std::nullopt;
  value.shape = shapeOf(to);
  return value;
}

void addBuiltinRules(Semantics &table) {
  table.addIgnored({"builtin.module"});
  table.add([](Machine &machine, UnrealizedConversionCastOp op) {
    std::optional<Datum> value;
    if (op->getNumOperands() == 1 && op->getNumResults() == 1)
      value = convertType(machine.get(op.getOperand(0)),
                          op.getOperand(0).getType(), op.getType(0));
    machine.supports(value.has_value(), "a cast between these types");
    return std::move(value).value_or(Datum());
  });
}

} // namespace mlirfuzz
