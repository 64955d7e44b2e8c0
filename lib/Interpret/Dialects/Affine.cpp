// The rules of the affine dialect.

#include "../Rules.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

/// The algebra of affine expressions is that of integers without bounds.
static int64_t unlessOverflows(Machine &machine, bool overflows,
                               int64_t result) {
  if (overflows)
    machine.stop(Machine::Unspecified, "an affine expression overflows");
  return overflows ? 0 : result;
}

static int64_t add(Machine &machine, int64_t a, int64_t b) {
  bool overflows = llvm::AddOverflow(a, b, a);
  return unlessOverflows(machine, overflows, a);
}

static int64_t multiply(Machine &machine, int64_t a, int64_t b) {
  bool overflows = llvm::MulOverflow(a, b, a);
  return unlessOverflows(machine, overflows, a);
}

static int64_t evaluate(Machine &machine, AffineExpr expression,
                        Point dimensions, Point symbols) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expression))
    return dimensions[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expression))
    return symbols[symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expression)) {
    machine.hasHugeIndex |= !llvm::isInt<32>(constant.getValue());
    return constant.getValue();
  }
  auto binary = cast<AffineBinaryOpExpr>(expression);
  int64_t a = evaluate(machine, binary.getLHS(), dimensions, symbols),
          b = evaluate(machine, binary.getRHS(), dimensions, symbols);
  AffineExprKind kind = expression.getKind();
  if (kind == AffineExprKind::Add)
    return add(machine, a, b);
  if (kind == AffineExprKind::Mul)
    return multiply(machine, a, b);
  if (!machine.require(b > 0, "a divisor is not positive"))
    return 0;
  return kind == AffineExprKind::Mod        ? llvm::mod(a, b)
         : kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(a, b)
                                            : llvm::divideCeilSigned(a, b);
}

Shape evaluate(Machine &machine, AffineMap map, Point operands) {
  Shape results;
  if (!machine.supports(operands.size() == map.getNumInputs(),
                        "a map with other operands"))
    return Shape(map.getNumResults());
  size_t dimensions = map.getNumDims();
  for (AffineExpr result : map.getResults())
    results.push_back(evaluate(machine, result, operands.take_front(dimensions),
                               operands.drop_front(dimensions)));
  return results;
}

template <bool IsMaximum>
static int64_t extremum(Machine &machine, AffineMap map, ValueRange operands) {
  Shape values = evaluate(machine, map, machine.integers(operands));
  if (!machine.supports(!values.empty(), "a map without results"))
    return 0;
  return IsMaximum ? std::ranges::max(values) : std::ranges::min(values);
}

static Data runFor(Machine &machine, affine::AffineForOp op) {
  int64_t at = extremum<true>(machine, op.getLowerBoundMap(),
                              op.getLowerBoundOperands()),
          end = extremum<false>(machine, op.getUpperBoundMap(),
                                op.getUpperBoundOperands()),
          step = op.getStepAsInt();
  checkLoopBounds(machine, {at, end, step});
  Data carried = machine.get(op.getInits());
  for (machine.require(step > 0, "a step is not positive");
       machine.isRunning() && at < end; at = add(machine, at, step)) {
    carried.insert(carried.begin(), Scalar::ofIndex(at));
    carried = machine.run(op.getRegion(), std::move(carried));
  }
  return carried;
}

static Data runParallel(Machine &machine, affine::AffineParallelOp op) {
  Shape lower, upper;
  for (unsigned loop = 0; loop < op.getNumDims(); ++loop) {
    lower.push_back(extremum<true>(machine, op.getLowerBoundMap(loop),
                                   op.getLowerBoundsOperands()));
    upper.push_back(extremum<false>(machine, op.getUpperBoundMap(loop),
                                    op.getUpperBoundsOperands()));
  }
  std::map<int64_t, Data> terms;
  forEachIteration(machine, lower, upper, op.getSteps(),
                   [&](Data variables, int64_t iteration) {
                     terms[iteration] =
                         machine.run(op.getRegion(), std::move(variables));
                   });
  Data totals;
  for (const auto &[index, type, kind] :
       llvm::enumerate(op.getResultTypes(), op.getReductions())) {
    std::string kernel = kernelOfAtomicKind(stringifyAtomicRMWKind(
        cast<arith::AtomicRMWKindAttr>(kind).getValue()));
    if (!machine.supports(!kernel.empty() && widthOf(type), "such a reduction"))
      break;
    SmallVector<Scalar> values;
    for (Data &term : llvm::make_second_range(terms))
      values.push_back(term[index].cells[0]);
    totals.emplace_back(reduceAll(machine, kernel, values, type));
  }
  return totals;
}

static Data runIf(Machine &machine, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Shape operands = machine.integers(op.getOperands());
  bool holds = true;
  for (auto [constraint, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    int64_t value = evaluate(machine, constraint,
                             Point(operands).take_front(set.getNumDims()),
                             Point(operands).drop_front(set.getNumDims()));
    holds &= isEquality ? value == 0 : value >= 0;
  }
  return machine.run(holds ? op.getThenRegion() : op.getElseRegion());
}

/// The basis with an element for each index. The first is 0 if the op has none.
static Shape basisOf(Machine &machine, ArrayRef<OpFoldResult> given,
                     size_t count) {
  Shape basis = machine.integers(given);
  int64_t product = 1;
  for (int64_t size : basis)
    if (machine.require(size > 0, "a basis is not positive"))
      product = multiply(machine, product, size);
  basis.insert(basis.begin(), count - basis.size(), 0);
  return basis;
}

static Data delinearize(Machine &machine, affine::AffineDelinearizeIndexOp op) {
  if (!machine.supports(op.getLinearIndex().getType().isIndex(),
                        "a vector of indices"))
    return {};
  Shape basis = basisOf(machine, op.getMixedBasis(), op.getNumResults());
  int64_t rest = machine.integer(op.getLinearIndex());
  Data indices(basis.size());
  for (size_t index = basis.size(); machine.isRunning() && index--;) {
    indices[index] =
        Scalar::ofIndex(index ? llvm::mod(rest, basis[index]) : rest);
    rest = index ? llvm::divideFloorSigned(rest, basis[index]) : rest;
  }
  if (machine.isRunning() && basis[0] && (rest < 0 || rest >= basis[0]))
    machine.unsettled("an index beyond its outer bound");
  return indices;
}

static Scalar linearize(Machine &machine, affine::AffineLinearizeIndexOp op) {
  if (!machine.supports(op.getType().isIndex(), "a vector of indices"))
    return Scalar::ofIndex(0);
  Shape indices = machine.integers(op.getMultiIndex());
  int64_t total = 0;
  for (const auto &[place, index, size] : llvm::enumerate(
           indices, basisOf(machine, op.getMixedBasis(), indices.size()))) {
    if (size && (index < 0 || index >= size)) {
      if (op.getDisjoint() && (place || index >= 0))
        return Scalar::poison(op.getType());
      if (!place)
        machine.unsettled("an index beyond its outer bound");
    }
    total = add(machine, multiply(machine, total, size), index);
  }
  return Scalar::ofIndex(total);
}

template <typename Op>
static Shape indicesOf(Machine &machine, Op op) {
  return evaluate(machine, op.getAffineMap(),
                  machine.integers(op.getMapOperands()));
}

void addAffineRules(Semantics &table) {
  table.addExits({"affine.yield"});
  table.addIgnored({"affine.prefetch"});
  table.add(runFor);
  table.add(runParallel);
  table.add(runIf);
  table.add(delinearize);
  table.add(linearize);
  table.add([](Machine &machine, affine::AffineApplyOp op) {
    // It may be hoisted to where its operands are poison.
    for (Value operand : op.getMapOperands())
      if (machine.scalar(operand).state == Scalar::Poison) {
        machine.unsettled("an affine expression of poison");
        return Scalar::poison(op.getType());
      }
    return Scalar::ofIndex(indicesOf(machine, op)[0]);
  });
  table.add([](Machine &machine, affine::AffineMinOp op) {
    return Scalar::ofIndex(
        extremum<false>(machine, op.getMap(), op.getOperands()));
  });
  table.add([](Machine &machine, affine::AffineMaxOp op) {
    return Scalar::ofIndex(
        extremum<true>(machine, op.getMap(), op.getOperands()));
  });
  table.add([](Machine &machine, affine::AffineLoadOp op) {
    return loadElement(machine, op.getMemRef(), indicesOf(machine, op));
  });
  table.add([](Machine &machine, affine::AffineStoreOp op) {
    storeElement(machine, op.getMemRef(), indicesOf(machine, op),
                 machine.get(op.getValue()));
  });
  table.add([](Machine &machine, affine::AffineVectorLoadOp op) {
    return loadVector(machine, op.getMemRef(), indicesOf(machine, op),
                      op.getVectorType());
  });
  table.add([](Machine &machine, affine::AffineVectorStoreOp op) {
    storeVector(machine, op.getMemRef(), indicesOf(machine, op),
                machine.get(op.getValue()));
  });
}

} // namespace mlirfuzz
