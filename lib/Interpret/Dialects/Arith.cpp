// The rules of the arith dialect, but for floats.

#include "../Rules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace mlirfuzz {

using Checked = APInt (APInt::*)(const APInt &, bool &) const;

template <Checked Signed, Checked Unsigned>
static Scalar wrapping(const Lane &lane) {
  bool signedWrap = false, unsignedWrap = false;
  APInt result = (lane.integer(0).*Signed)(lane.integer(1), signedWrap);
  if (lane.flags.noUnsignedWrap)
    std::ignore = (lane.integer(0).*Unsigned)(lane.integer(1), unsignedWrap);
  return unsignedWrap || (signedWrap && lane.flags.noSignedWrap)
             ? lane.poison()
             : Scalar{result};
}

template <bool IsSigned, APInt::Rounding Rounding, bool WantsRemainder = false>
static Scalar divide(const Lane &lane) {
  const APInt &a = lane.integer(0), &b = lane.integer(1);
  if (!lane.machine.require(!IsSigned || !a.isMinSignedValue() ||
                                !b.isAllOnes(),
                            "a division overflows"))
    return lane.poison();
  APInt remainder = IsSigned ? a.srem(b) : a.urem(b);
  if (WantsRemainder)
    return {remainder};
  if (lane.flags.isExact && !remainder.isZero())
    return lane.poison();
  return {IsSigned ? llvm::APIntOps::RoundingSDiv(a, b, Rounding)
                   : llvm::APIntOps::RoundingUDiv(a, b, Rounding)};
}

static bool isOversized(const Lane &lane) {
  return lane.integer(1).uge(lane.integer(0).getBitWidth());
}

template <bool IsSigned>
static Scalar shiftRight(const Lane &lane) {
  const APInt &a = lane.integer(0), &count = lane.integer(1);
  if (isOversized(lane) || (lane.flags.isExact && count.ugt(a.countr_zero())))
    return lane.poison();
  return {IsSigned ? a.ashr(count) : a.lshr(count)};
}

template <bool IsSigned>
static Scalar resize(const Lane &lane) {
  const APInt &a = lane.integer(0);
  unsigned width = widthOf(lane.to);
  const OpFlags &flags = lane.flags;
  if ((flags.isNonNegative && a.isNegative()) ||
      ((flags.noSignedWrap || (flags.isExact && IsSigned)) &&
       !a.isSignedIntN(width)) ||
      ((flags.noUnsignedWrap || (flags.isExact && !IsSigned)) &&
       !a.isIntN(width)))
    return lane.poison();
  return {IsSigned ? a.sextOrTrunc(width) : a.zextOrTrunc(width)};
}

template <APInt (*High)(const APInt &, const APInt &)>
static Scalar multiplyExtended(const Lane &lane) {
  return {lane.result ? High(lane.integer(0), lane.integer(1))
                      : lane.integer(0) * lane.integer(1)};
}

template <const APInt &(*Choose)(const APInt &, const APInt &)>
static Scalar choose(const Lane &lane) {
  return {Choose(lane.integer(0), lane.integer(1))};
}

/// The index and llvm dialects number their predicates as arith does.
static Scalar compare(const Lane &lane) {
  const APInt &a = lane.integer(0), &b = lane.integer(1);
  const bool answers[] = {a == b,   a != b,   a.slt(b), a.sle(b), a.sgt(b),
                          a.sge(b), a.ult(b), a.ule(b), a.ugt(b), a.uge(b)};
  return Scalar::ofBool(answers[predicateOf(lane.op)]);
}

static Scalar pick(const Scalar &condition, const Scalar &ifTrue,
                   const Scalar &ifFalse) {
  Scalar result = condition.bits.isZero() ? ifFalse : ifTrue;
  result.state = std::max(result.state, condition.state);
  return result;
}

static Data select(Machine &machine, Operation *op) {
  const Datum &condition = machine.get(op->getOperand(0)),
              &ifTrue = machine.get(op->getOperand(1)),
              &ifFalse = machine.get(op->getOperand(2));
  if (isa<ShapedType>(op->getOperand(0).getType())) {
    machine.require(condition.shape == ifTrue.shape &&
                        condition.shape == ifFalse.shape,
                    "the shapes differ");
    return {machine.build(condition.shape, [&](Point point) {
      return pick(machine.at(condition, point), machine.at(ifTrue, point),
                  machine.at(ifFalse, point));
    })};
  }
  Datum result = condition.cells[0].bits.isZero() ? ifFalse : ifTrue;
  if (condition.cells[0].state != Scalar::Exact &&
      ifTrue.shape != ifFalse.shape)
    machine.unsettled("a shape that is unspecified");
  for (Scalar &cell : result.cells)
    cell = pick(condition.cells[0], cell, cell);
  return {result};
}

std::string kernelOfAtomicKind(StringRef kind) {
  if (kind == "maxs" || kind == "maxu" || kind == "mins" || kind == "minu")
    return ("arith." + kind + "i").str();
  return kind == "assign" ? "" : ("arith." + kind).str();
}

void addArithRules(Semantics &table) {
  using enum APInt::Rounding;
  namespace ops = llvm::APIntOps;
  table.add([](Machine &machine, arith::ConstantOp op) {
    return machine.constant(op.getValue(), op.getType());
  });
  table.add("arith.select", select);
  table.addKernel("arith.addi", wrapping<&APInt::sadd_ov, &APInt::uadd_ov>);
  table.addKernel("arith.subi", wrapping<&APInt::ssub_ov, &APInt::usub_ov>);
  table.addKernel("arith.muli", wrapping<&APInt::smul_ov, &APInt::umul_ov>);
  table.addKernel("arith.shli", [](const Lane &lane) {
    return isOversized(lane) ? lane.poison()
                             : wrapping<&APInt::sshl_ov, &APInt::ushl_ov>(lane);
  });
  table.addKernel("arith.shrsi", shiftRight<true>);
  table.addKernel("arith.shrui", shiftRight<false>);
  table.addKernel("arith.divsi", divide<true, TOWARD_ZERO>, Kernel::Division);
  table.addKernel("arith.divui", divide<false, TOWARD_ZERO>, Kernel::Division);
  table.addKernel("arith.ceildivsi", divide<true, UP>, Kernel::Division);
  table.addKernel("arith.ceildivui", divide<false, UP>, Kernel::Division);
  table.addKernel("arith.floordivsi", divide<true, DOWN>, Kernel::Division);
  table.addKernel("arith.remsi", divide<true, TOWARD_ZERO, true>,
                  Kernel::Division);
  table.addKernel("arith.remui", divide<false, TOWARD_ZERO, true>,
                  Kernel::Division);
  table.addKernel("arith.andi", [](const Lane &lane) {
    return Scalar{lane.integer(0) & lane.integer(1)};
  });
  table.addKernel("arith.xori", [](const Lane &lane) {
    return Scalar{lane.integer(0) ^ lane.integer(1)};
  });
  table.addKernel("arith.ori", [](const Lane &lane) {
    return lane.flags.isDisjoint && lane.integer(0).intersects(lane.integer(1))
               ? lane.poison()
               : Scalar{lane.integer(0) | lane.integer(1)};
  });
  table.addKernel("arith.maxsi", choose<ops::smax>);
  table.addKernel("arith.maxui", choose<ops::umax>);
  table.addKernel("arith.minsi", choose<ops::smin>);
  table.addKernel("arith.minui", choose<ops::umin>);
  table.addKernel("arith.mulsi_extended", multiplyExtended<ops::mulhs>);
  table.addKernel("arith.mului_extended", multiplyExtended<ops::mulhu>);
  table.addKernel("arith.addui_extended", [](const Lane &lane) {
    APInt sum = lane.integer(0) + lane.integer(1);
    return lane.result ? Scalar::ofBool(sum.ult(lane.integer(0))) : Scalar{sum};
  });
  table.addKernel("arith.cmpi", compare);
  table.addKernel("arith.extsi", resize<true>);
  table.addKernel("arith.extui", resize<false>);
  table.addAliases({{"arith.trunci", "arith.extui"},
                    {"arith.index_cast", "arith.extsi"},
                    {"arith.index_castui", "arith.extui"}});
}

} // namespace mlirfuzz
