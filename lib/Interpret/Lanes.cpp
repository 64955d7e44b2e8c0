// What a kernel gives for inputs that are poison, unspecified or loose, and how
// loose its own result is.

#include "mlirfuzz/Interpret/Machine.h"

#include <cmath>

using namespace mlir;

namespace mlirfuzz {

static bool isReal(Type type) { return isa<FloatType>(type); }

static Type partOf(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : type;
}

static int precisionOf(Type type) {
  return static_cast<int>(cast<FloatType>(partOf(type)).getFPMantissaWidth());
}

/// The real numbers that a float or a complex number is made of.
static SmallVector<double, 2> realsOf(const Scalar &value, Type type) {
  if (isReal(type))
    return {value.asReal(type)};
  if (isa<ComplexType>(type))
    return {value.part(0).asReal(partOf(type)),
            value.part(1).asReal(partOf(type))};
  return {};
}

/// Whether `holds` for each real number among the inputs and the result.
static bool allReals(const Lane &lane, const Scalar &result,
                     function_ref<bool(double)> holds) {
  for (const Scalar &input : lane.in)
    if (input.bits.getBitWidth() == widthOf(lane.from) &&
        !llvm::all_of(realsOf(input, lane.from), holds))
      return false;
  return llvm::all_of(realsOf(result, lane.to), holds);
}

static void loosen(Scalar &value, double slack) {
  if (!(slack < 1e30))
    value.state = Scalar::Unspecified;
  if (value.state > Scalar::Loose)
    return;
  value.state = Scalar::Loose;
  value.slack =
      std::max({value.slack, static_cast<float>(slack), Scalar::kSignOnly});
}

/// The ends of the range of a loose float.
static Scalar endOf(const Scalar &value, Type type, bool upper) {
  double center = value.asReal(type);
  if (value.slack == Scalar::kSignOnly)
    return Scalar::ofReal(center == 0 ? upper ? 0.0 : -0.0 : center, type);
  return Scalar::ofReal(upper ? center + value.slack : center - value.slack,
                        type);
}

/// Widens `result` so that it covers what the ends of the loose inputs give.
static void spread(const Kernel &kernel, const Lane &lane, Scalar &result) {
  SmallVector<Scalar, 3> in(lane.in);
  Lane corner{lane.machine, lane.op,    in,         lane.from,
              lane.to,      lane.flags, lane.result};
  for (unsigned choice = 0;
       choice < 1U << in.size() && result.state <= Scalar::Loose; ++choice) {
    bool isWide = false;
    for (auto [index, input] : llvm::enumerate(lane.in)) {
      if (input.state != Scalar::Loose)
        continue;
      // Many functions jump near zero, which the ends do not show.
      if (!isReal(lane.from) ||
          (input.slack > Scalar::kSignOnly &&
           input.slack * 2 > std::abs(input.asReal(lane.from)))) {
        result.state = Scalar::Unspecified;
        return;
      }
      isWide |= input.slack > Scalar::kSignOnly;
      in[index] = endOf(input, lane.from, choice >> index & 1);
    }
    Scalar other = kernel.compute(corner);
    if (other.state > Scalar::Loose ||
        (!isReal(lane.to) && other.bits != result.bits)) {
      result.state = Scalar::Unspecified;
    } else if (isReal(lane.to) && (isWide || other.bits != result.bits)) {
      double center = result.asReal(lane.to);
      loosen(result, 2 * std::abs(other.asReal(lane.to) - center) +
                         (isWide ? std::ldexp(std::abs(center),
                                              2 - precisionOf(lane.to))
                                 : 0));
    }
  }
}

/// Any fair algorithm gets half of the digits right, unless the numbers are
/// extreme.
static void approximate(const Lane &lane, Scalar &result) {
  int precision = precisionOf(lane.to);
  if (isa<FloatType, ComplexType>(lane.from))
    precision = std::min(precision, precisionOf(lane.from));
  double limit = std::ldexp(1, std::min(precision / 2, 6)), size = 1;
  if (!allReals(lane, result, [&](double number) {
        return number == 0 ||
               (std::abs(number) <= limit && std::abs(number) >= 1 / limit);
      }))
    result.state = Scalar::Unspecified;
  for (double part : realsOf(result, lane.to))
    size = std::max(size, std::abs(part));
  loosen(result, std::ldexp(size, 2 - std::min(precision, 24) / 2));
}

/// Sums and products of small multiples of a quarter are exact in any order.
static void reorder(const Lane &lane, Scalar &result) {
  double limit = std::ldexp(1, precisionOf(lane.to) - 4);
  if (!allReals(lane, result, [&](double number) {
        return std::abs(number) < limit && number * 4 == std::trunc(number * 4);
      }))
    result.state = Scalar::Unspecified;
  else if (llvm::is_contained(realsOf(result, lane.to), 0))
    loosen(result, 0);
}

Scalar Machine::compute(const Kernel &kernel, const Lane &lane) {
  if (!isRunning())
    return lane.poison();
  if (kernel.sort == Kernel::Raw)
    return kernel.compute(lane);
  Scalar::State worst = Scalar::Exact;
  for (const Scalar &input : lane.in)
    worst = std::max(worst, input.state);
  if (kernel.sort == Kernel::Division) {
    // An open dividend could be the smallest integer.
    if (const APInt &divisor = decide(lane.in[1]);
        divisor.isAllOnes() && worst != Scalar::Exact)
      unsettled("a division that may overflow");
    if (!require(!lane.integer(1).isZero(), "a division by zero"))
      return lane.poison();
  }
  if (worst == Scalar::Poison)
    return lane.poison();
  Scalar result = kernel.compute(lane);
  if (worst == Scalar::Unspecified) {
    result.state = std::max(result.state, worst);
    return result;
  }
  const OpFlags &flags = lane.flags;
  if ((flags.noNaNs || flags.noInfinities) &&
      !allReals(lane, result, [&](double number) {
        return !(flags.noNaNs && std::isnan(number)) &&
               !(flags.noInfinities && std::isinf(number));
      }))
    return lane.poison();
  if (!options.isReference) {
    result.state =
        result.state == Scalar::Poison ? Scalar::Poison : Scalar::Exact;
    return result;
  }
  if (worst == Scalar::Loose)
    spread(kernel, lane, result);
  if (result.state > Scalar::Loose || !isa<FloatType, ComplexType>(lane.to))
    return result;
  if (kernel.sort == Kernel::Approximate || flags.isFast)
    approximate(lane, result);
  else if (mayReorder)
    reorder(lane, result);
  return result;
}

Scalar Machine::compute(StringRef name, ArrayRef<Scalar> in, Type from,
                        Type to) {
  return compute(Semantics::get().kernel(name),
                 {*this, nullptr, in, from, to ? to : from, {}});
}

} // namespace mlirfuzz
