// The rules of the arith dialect for floats.

#include "../Rules.h"

#include "llvm/ADT/APSInt.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr auto kNearest = APFloat::rmNearestTiesToEven;

/// What a type without infinities does with a number that is too large is open.
static Scalar rounded(const APFloat &value,
                      APFloat::opStatus status = APFloat::opOK) {
  bool isOpen = !APFloat::semanticsHasInf(value.getSemantics()) &&
                (value.isNaN() || (status & APFloat::opOverflow));
  return {value.bitcastToAPInt(), isOpen ? Scalar::Unspecified : Scalar::Exact};
}

template <APFloat::opStatus (APFloat::*Apply)(const APFloat &,
                                              APFloat::roundingMode)>
static Scalar arithmetic(const Lane &lane) {
  APFloat value = lane.real(0);
  APFloat::opStatus status = (value.*Apply)(lane.real(1), kNearest);
  return rounded(value, status);
}

/// With `IgnoresNaN`, either of two zeros may be the result.
template <bool IsMaximum, bool IgnoresNaN>
static Scalar extremum(const Lane &lane) {
  APFloat a = lane.real(0), b = lane.real(1);
  Scalar result = rounded(IgnoresNaN && a.isNaN()   ? b
                          : IgnoresNaN && b.isNaN() ? a
                          : IsMaximum               ? llvm::maximum(a, b)
                                                    : llvm::minimum(a, b));
  if (IgnoresNaN && (a.isSignaling() || b.isSignaling()))
    result.state = Scalar::Unspecified;
  else if (IgnoresNaN && a.isZero() && b.isZero() && !a.bitwiseIsEqual(b))
    result = {result.bits, Scalar::Loose, Scalar::kSignOnly};
  return result;
}

static Scalar convert(const Lane &lane) {
  APFloat value = lane.real(0);
  bool losesInfo = false;
  bool wasFinite = value.isFinite();
  APFloat::opStatus status = value.convert(
      cast<FloatType>(lane.to).getFloatSemantics(), kNearest, &losesInfo);
  return rounded(value, wasFinite ? status : APFloat::opOverflow);
}

template <bool IsSigned>
static Scalar fromInteger(const Lane &lane) {
  if (lane.flags.isNonNegative && lane.integer(0).isNegative())
    return lane.poison();
  APFloat value(cast<FloatType>(lane.to).getFloatSemantics());
  APFloat::opStatus status =
      value.convertFromAPInt(lane.integer(0), IsSigned, kNearest);
  return rounded(value, status);
}

template <bool IsSigned>
static Scalar toInteger(const Lane &lane) {
  llvm::APSInt value(widthOf(lane.to), !IsSigned);
  bool isExact = false;
  return lane.real(0).convertToInteger(value, APFloat::rmTowardZero, &isExact) &
                 APFloat::opInvalidOp
             ? lane.poison()
             : Scalar{value};
}

/// The llvm dialect numbers its predicates as arith does.
static Scalar compare(const Lane &lane) {
  APFloat::cmpResult order = lane.real(0).compare(lane.real(1));
  bool less = order == APFloat::cmpLessThan, equal = order == APFloat::cmpEqual,
       greater = order == APFloat::cmpGreaterThan,
       unordered = order == APFloat::cmpUnordered;
  const bool answers[] = {false,
                          equal,
                          greater,
                          greater || equal,
                          less,
                          less || equal,
                          less || greater,
                          !unordered,
                          unordered || equal,
                          unordered || greater,
                          !less,
                          unordered || less,
                          !greater,
                          !equal,
                          unordered,
                          true};
  return Scalar::ofBool(answers[predicateOf(lane.op)]);
}

void addArithFloatRules(Semantics &table) {
  table.addKernel("arith.addf", arithmetic<&APFloat::add>);
  table.addKernel("arith.subf", arithmetic<&APFloat::subtract>);
  table.addKernel("arith.mulf", arithmetic<&APFloat::multiply>);
  table.addKernel("arith.divf", arithmetic<&APFloat::divide>);
  table.addKernel("arith.remf", [](const Lane &lane) {
    return Scalar::ofReal(
        std::fmod(lane.in[0].asReal(lane.from), lane.in[1].asReal(lane.from)),
        lane.to);
  });
  table.addKernel("arith.negf",
                  [](const Lane &lane) { return rounded(-lane.real(0)); });
  table.addKernel("arith.maximumf", extremum<true, false>);
  table.addKernel("arith.minimumf", extremum<false, false>);
  table.addKernel("arith.maxnumf", extremum<true, true>);
  table.addKernel("arith.minnumf", extremum<false, true>);
  table.addKernel("arith.extf", convert);
  table.addKernel("arith.truncf", convert);
  table.addKernel("arith.sitofp", fromInteger<true>);
  table.addKernel("arith.uitofp", fromInteger<false>);
  table.addKernel("arith.fptosi", toInteger<true>);
  table.addKernel("arith.fptoui", toInteger<false>);
  table.addKernel("arith.cmpf", compare);
  table.add("arith.bitcast", [](Machine &machine, Operation *op) -> Data {
    return {recut(machine, machine.get(op->getOperand(0)),
                  op->getOperand(0).getType(), op->getResult(0).getType())};
  });
}

} // namespace mlirfuzz
