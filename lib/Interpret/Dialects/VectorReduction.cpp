// The rules of the vector dialect that combine elements.

#include "../Rules.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

/// What combining no elements gives.
static Scalar neutralOf(StringRef kernel, Type type) {
  unsigned width = widthOf(type);
  kernel.consume_front("arith.");
  if (isa<FloatType>(type)) {
    // For the others, lowerings disagree on whether it is a NaN or an infinity.
    return kernel == "mulf"   ? Scalar::ofReal(1, type)
           : kernel == "addf" ? Scalar{Scalar::zero(type).bits, Scalar::Loose,
                                       Scalar::kSignOnly}
                              : Scalar::unspecified(type);
  }
  return {kernel == "muli"                        ? APInt(width, 1)
          : kernel == "andi" || kernel == "minui" ? APInt::getAllOnes(width)
          : kernel == "minsi" ? APInt::getSignedMaxValue(width)
          : kernel == "maxsi" ? APInt::getSignedMinValue(width)
                              : APInt::getZero(width)};
}

Scalar reduceAll(Machine &machine, StringRef kernel, ArrayRef<Scalar> values,
                 Type type) {
  if (!machine.supports(kernel.ends_with("f") == isa<FloatType>(type) &&
                            type.isIntOrIndexOrFloat(),
                        "such a reduction") ||
      !machine.step(std::ssize(values)))
    return Scalar::poison(type);
  if (values.empty()) {
    Scalar neutral = neutralOf(kernel, type);
    if (neutral.state == Scalar::Unspecified)
      machine.stop(Machine::Unspecified, "the extremum of no floats");
    return machine.options.isReference ? neutral : Scalar{neutral.bits};
  }
  llvm::SaveAndRestore anyOrder(machine.mayReorder, kernel == "arith.addf" ||
                                                        kernel == "arith.mulf");
  Scalar total = values[0];
  // A lowering may start from +0, which changes a lone -0.
  if (values.size() == 1 && machine.mayReorder && machine.options.isReference)
    total = machine.compute(kernel, {total, neutralOf(kernel, type)}, type);
  for (const Scalar &value : values.drop_front())
    total = machine.compute(kernel, {total, value}, type);
  return total;
}

static std::string kernelOf(vector::CombiningKind kind, Type type) {
  StringRef name = stringifyCombiningKind(kind);
  bool isWhole = name.size() > 3;
  return ("arith." + name +
          (isWhole                ? ""
           : isa<FloatType>(type) ? "f"
                                  : "i"))
      .str();
}

/// A product that may be fused with the addition that follows.
static Scalar multiply(Machine &machine, const Scalar &a, const Scalar &b,
                       Type type) {
  llvm::SaveAndRestore anyOrder(machine.mayReorder, true);
  return machine.compute(kernelOf(vector::CombiningKind::MUL, type), {a, b},
                         type);
}

/// Goes through the points of `space` that are not masked off. `term` gives for
/// each the element of `totals` that it adds to, and what it adds.
static Datum accumulate(Machine &machine, Operation *op,
                        vector::CombiningKind kind, Point space, Datum totals,
                        function_ref<std::pair<Shape, Scalar>(Point)> term) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  const Datum *mask = maskAround(machine, op);
  std::map<Shape, SmallVector<Scalar>> terms;
  forEachPoint(totals.shape, [&](Point point) {
    terms[Shape(point)].push_back(machine.at(totals, point));
    return machine.step();
  });
  forEachPoint(space, [&](Point point) {
    if (!mask || machine.truth(machine.at(*mask, point))) {
      auto [target, value] = term(point);
      terms[target].push_back(std::move(value));
    }
    return machine.step();
  });
  for (const auto &[point, values] : terms)
    machine.put(totals, point,
                reduceAll(machine, kernelOf(kind, type), values, type));
  return totals;
}

static Datum contract(Machine &machine, vector::ContractionOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  Type type = getElementTypeOrSelf(op.getType());
  if (!machine.supports(
          isa<VectorType>(op->getOperand(0).getType()) &&
              isa<VectorType>(op->getOperand(1).getType()) &&
              !isa<TensorType, BaseMemRefType>(op->getResult(0).getType()),
          "a contraction of these types"))
    return {};
  Shape space(maps[0].getNumDims());
  for (auto [map, operand] : llvm::zip(maps, op->getOperands()))
    for (auto [place, size] : llvm::enumerate(machine.get(operand).shape))
      space[map.getDimPosition(place)] = size;
  auto factor = [&](unsigned index, Point point) {
    Type own = getElementTypeOrSelf(op->getOperand(index));
    const Scalar &value = machine.at(machine.get(op->getOperand(index)),
                                     evaluate(machine, maps[index], point));
    if (own == type ||
        !machine.supports(isa<FloatType>(own) == isa<FloatType>(type) &&
                              widthOf(own) < widthOf(type),
                          "a contraction of these types"))
      return value;
    return machine.compute(isa<FloatType>(type)      ? "arith.extf"
                           : own.isUnsignedInteger() ? "arith.extui"
                                                     : "arith.extsi",
                           value, own, type);
  };
  return accumulate(machine, op, op.getKind(), space, machine.get(op.getAcc()),
                    [&](Point point) {
                      return std::pair(evaluate(machine, maps[2], point),
                                       multiply(machine, factor(0, point),
                                                factor(1, point), type));
                    });
}

static Datum outerProduct(Machine &machine, vector::OuterProductOp op) {
  Type type = op.getResultVectorType().getElementType();
  Shape shape = shapeOf(op.getType());
  auto product = [&](Point point) {
    return multiply(
        machine, machine.at(machine.get(op.getLhs()), point.take_front()),
        machine.at(machine.get(op.getRhs()), point.drop_front()), type);
  };
  if (op.getAcc())
    return accumulate(
        machine, op, op.getKind(), shape, machine.get(op.getAcc()),
        [&](Point point) { return std::pair(Shape(point), product(point)); });
  machine.supports(!maskAround(machine, op), "a mask without an accumulator");
  return machine.build(shape, product);
}

static Data scan(Machine &machine, vector::ScanOp op) {
  const Datum &source = machine.get(op.getSource()),
              &initial = machine.get(op.getInitialValue());
  Type type = op.getSourceType().getElementType();
  size_t axis = op.getReductionDim();
  Datum result = machine.build(source.shape, [&](Point point) {
    Shape others(point), at(point);
    others.erase(others.begin() + axis);
    SmallVector<Scalar> values;
    if (!op.getInclusive())
      values.push_back(machine.at(initial, others));
    for (at[axis] = 0; at[axis] < point[axis] + op.getInclusive(); ++at[axis])
      values.push_back(machine.at(source, at));
    return reduceAll(machine, kernelOf(op.getKind(), type), values, type);
  });
  Datum last = machine.build(initial.shape, [&](Point others) {
    Shape at(others);
    at.insert(at.begin() + axis, source.shape[axis] - 1);
    return machine.at(result, at);
  });
  return {result, last};
}

void addVectorReductionRules(Semantics &table) {
  table.add(contract);
  table.add(outerProduct);
  table.add(scan);
  table.addKernel(
      "vector.fma",
      [](const Lane &lane) {
        llvm::SaveAndRestore anyOrder(lane.machine.mayReorder, true);
        return lane.machine.compute(
            "arith.addf",
            {multiply(lane.machine, lane.in[0], lane.in[1], lane.to),
             lane.in[2]},
            lane.to);
      },
      Kernel::Raw);
  table.add([](Machine &machine, vector::ReductionOp op) {
    const Datum &source = machine.get(op.getVector()),
                *mask = maskAround(machine, op);
    SmallVector<Scalar> values;
    if (op.getAcc())
      values.push_back(machine.scalar(op.getAcc()));
    for (auto [lane, value] : llvm::enumerate(source.cells))
      if (!mask || machine.truth(mask->cells[lane]))
        values.push_back(value);
    if (isa<FloatType>(op.getType()) &&
        op.getFastmath() != arith::FastMathFlags::none)
      machine.unsettled("a reduction with fast-math flags");
    return reduceAll(machine, kernelOf(op.getKind(), op.getType()), values,
                     op.getType());
  });
  table.add([](Machine &machine, vector::MultiDimReductionOp op) {
    const Datum &source = machine.get(op.getSource());
    SmallVector<bool> isReduced = op.getReductionMask();
    return accumulate(machine, op, op.getKind(), source.shape,
                      machine.get(op.getAcc()), [&](Point point) {
                        Shape kept;
                        for (auto [index, isGone] : llvm::zip(point, isReduced))
                          if (!isGone)
                            kept.push_back(index);
                        return std::pair(kept, machine.at(source, point));
                      });
  });
}

} // namespace mlirfuzz
