// The rules of the math dialect. The host's library computes them in double
// precision.

#include "../Rules.h"

#include <cmath>

using namespace mlir;

namespace mlirfuzz {

template <double (*Function)(double)>
static Scalar unary(const Lane &lane) {
  return Scalar::ofReal(Function(lane.in[0].asReal(lane.from)), lane.to);
}

template <double (*Function)(double, double)>
static Scalar binary(const Lane &lane) {
  return Scalar::ofReal(
      Function(lane.in[0].asReal(lane.from), lane.in[1].asReal(lane.from)),
      lane.to);
}

template <bool (APFloat::*Is)() const>
static Scalar classify(const Lane &lane) {
  return Scalar::ofBool((lane.real(0).*Is)());
}

template <unsigned (APInt::*Count)() const>
static Scalar countBits(const Lane &lane) {
  return Scalar::ofWhole((lane.integer(0).*Count)(), lane.to);
}

static Scalar integerPower(const Lane &lane) {
  APInt base = lane.integer(0), power = lane.integer(1),
        result(base.getBitWidth(), 1);
  if (power.isNegative() && base.isZero())
    lane.machine.stop(Machine::Unspecified, "a negative power of zero");
  if (power.isNegative() && !base.abs().isOne())
    return Scalar::zero(lane.to);
  for (; !power.isZero(); power.lshrInPlace(1), base *= APInt(base))
    if (power[0])
      result *= base;
  return {result};
}

static double reciprocalRoot(double number) { return 1 / std::sqrt(number); }

void addMathRules(Semantics &table) {
  for (auto [name, compute] :
       std::initializer_list<std::pair<StringRef, Scalar (*)(const Lane &)>>{
           {"math.acos", unary<std::acos>},
           {"math.acosh", unary<std::acosh>},
           {"math.asin", unary<std::asin>},
           {"math.asinh", unary<std::asinh>},
           {"math.atan", unary<std::atan>},
           {"math.atanh", unary<std::atanh>},
           {"math.cbrt", unary<std::cbrt>},
           {"math.cos", unary<std::cos>},
           {"math.cosh", unary<std::cosh>},
           {"math.erf", unary<std::erf>},
           {"math.erfc", unary<std::erfc>},
           {"math.exp", unary<std::exp>},
           {"math.exp2", unary<std::exp2>},
           {"math.expm1", unary<std::expm1>},
           {"math.log", unary<std::log>},
           {"math.log10", unary<std::log10>},
           {"math.log1p", unary<std::log1p>},
           {"math.log2", unary<std::log2>},
           {"math.sin", unary<std::sin>},
           {"math.sinh", unary<std::sinh>},
           {"math.tan", unary<std::tan>},
           {"math.tanh", unary<std::tanh>},
           {"math.rsqrt", unary<reciprocalRoot>},
           {"math.atan2", binary<std::atan2>},
           {"math.powf", binary<std::pow>}})
    table.addKernel(name, compute, Kernel::Approximate);
  table.addKernel(
      "math.sincos",
      [](const Lane &lane) {
        return lane.result ? unary<std::cos>(lane) : unary<std::sin>(lane);
      },
      Kernel::Approximate);
  table.addKernel(
      "math.fpowi",
      [](const Lane &lane) {
        return Scalar::ofReal(std::pow(lane.in[0].asReal(lane.from),
                                       lane.integer(1).signedRoundToDouble()),
                              lane.to);
      },
      Kernel::Approximate);
  table.addKernel("math.absf", unary<std::fabs>);
  table.addKernel("math.ceil", unary<std::ceil>);
  table.addKernel("math.floor", unary<std::floor>);
  table.addKernel("math.round", unary<std::round>);
  table.addKernel("math.roundeven", unary<std::nearbyint>);
  table.addKernel("math.trunc", unary<std::trunc>);
  table.addKernel("math.sqrt", unary<std::sqrt>);
  table.addKernel("math.copysign", [](const Lane &lane) {
    // The sign of a NaN may change at any time.
    return Scalar{binary<std::copysign>(lane).bits,
                  lane.real(1).isNaN() ? Scalar::Unspecified : Scalar::Exact};
  });
  table.addKernel("math.fma", [](const Lane &lane) {
    APFloat value = lane.real(0);
    value.fusedMultiplyAdd(lane.real(1), lane.real(2),
                           APFloat::rmNearestTiesToEven);
    return Scalar{value.bitcastToAPInt()};
  });
  table.addKernel("math.clampf", [](const Lane &lane) {
    if (!(lane.real(1) <= lane.real(2)))
      return lane.poison();
    APFloat value =
        llvm::maximum(llvm::minimum(lane.real(0), lane.real(2)), lane.real(1));
    return Scalar{value.bitcastToAPInt(), value.isNaN() || value.isZero()
                                              ? Scalar::Unspecified
                                              : Scalar::Exact};
  });
  table.addKernel("math.isfinite", classify<&APFloat::isFinite>);
  table.addKernel("math.isinf", classify<&APFloat::isInfinity>);
  table.addKernel("math.isnan", classify<&APFloat::isNaN>);
  table.addKernel("math.isnormal", classify<&APFloat::isNormal>);
  table.addKernel("math.absi", [](const Lane &lane) {
    return Scalar{lane.integer(0).abs()};
  });
  table.addKernel("math.ctlz", countBits<&APInt::countl_zero>);
  table.addKernel("math.cttz", countBits<&APInt::countr_zero>);
  table.addKernel("math.ctpop", countBits<&APInt::popcount>);
  table.addKernel("math.ipowi", integerPower);
}

} // namespace mlirfuzz
