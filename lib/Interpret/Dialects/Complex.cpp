// The rules of the complex dialect.

#include "../Rules.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

#include <complex>

using namespace mlir;

namespace mlirfuzz {

using Number = std::complex<double>;

static Type partOf(Type type) {
  return cast<ComplexType>(type).getElementType();
}

static Number numberOf(const Lane &lane, size_t index) {
  return {lane.in[index].part(0).asReal(partOf(lane.from)),
          lane.in[index].part(1).asReal(partOf(lane.from))};
}

/// The op `name` of arith on one part of each input.
static Scalar onPart(const Lane &lane, StringRef name, unsigned which) {
  SmallVector<Scalar, 2> parts;
  for (const Scalar &input : lane.in)
    parts.push_back(input.part(which));
  Type part = partOf(lane.from);
  return lane.machine.compute(
      Semantics::get().kernel(name),
      {lane.machine, nullptr, parts, part, part, lane.flags});
}

static Scalar onBothParts(const Lane &lane, StringRef name) {
  return Scalar::ofParts(onPart(lane, name, 0), onPart(lane, name, 1));
}

/// `Function` takes one Number or two, and gives a Number or a real.
template <auto Function>
static Scalar approximately(const Lane &lane) {
  Number result;
  if constexpr (std::invocable<decltype(Function), Number>)
    result = Function(numberOf(lane, 0));
  else
    result = Function(numberOf(lane, 0), numberOf(lane, 1));
  if (isa<FloatType>(lane.to))
    return Scalar::ofReal(result.real(), lane.to);
  return Scalar::ofParts(Scalar::ofReal(result.real(), partOf(lane.to)),
                         Scalar::ofReal(result.imag(), partOf(lane.to)));
}

template <auto Function>
static void addApproximate(Semantics &table, StringRef name) {
  table.addKernel(name, approximately<Function>, Kernel::Approximate);
}

void addComplexRules(Semantics &table) {
  table.add([](Machine &machine, complex::ConstantOp op) {
    return machine.constant(op.getValue(), op.getType());
  });
  table.addAliases({{"complex.bitcast", "arith.bitcast"}});
  table.addKernel(
      "complex.create",
      [](const Lane &lane) { return Scalar::ofParts(lane.in[0], lane.in[1]); },
      Kernel::Raw);
  table.addKernel(
      "complex.re", [](const Lane &lane) { return lane.in[0].part(0); },
      Kernel::Raw);
  table.addKernel(
      "complex.im", [](const Lane &lane) { return lane.in[0].part(1); },
      Kernel::Raw);
  table.addKernel(
      "complex.add",
      [](const Lane &lane) { return onBothParts(lane, "arith.addf"); },
      Kernel::Raw);
  table.addKernel(
      "complex.sub",
      [](const Lane &lane) { return onBothParts(lane, "arith.subf"); },
      Kernel::Raw);
  table.addKernel(
      "complex.neg",
      [](const Lane &lane) { return onBothParts(lane, "arith.negf"); },
      Kernel::Raw);
  table.addKernel(
      "complex.conj",
      [](const Lane &lane) {
        return Scalar::ofParts(lane.in[0].part(0),
                               onPart(lane, "arith.negf", 1));
      },
      Kernel::Raw);
  table.addKernel("complex.eq", [](const Lane &lane) {
    return Scalar::ofBool(numberOf(lane, 0) == numberOf(lane, 1));
  });
  table.addKernel("complex.neq", [](const Lane &lane) {
    return Scalar::ofBool(numberOf(lane, 0) != numberOf(lane, 1));
  });
  addApproximate<[](Number a, Number b) { return a * b; }>(table,
                                                           "complex.mul");
  addApproximate<[](Number a, Number b) { return a / b; }>(table,
                                                           "complex.div");
  addApproximate<[](Number a, Number b) { return std::exp(b * std::log(a)); }>(
      table, "complex.pow");
  addApproximate<[](Number z) { return std::abs(z); }>(table, "complex.abs");
  addApproximate<[](Number z) { return std::arg(z); }>(table, "complex.angle");
  addApproximate<[](Number z) { return std::cos(z); }>(table, "complex.cos");
  addApproximate<[](Number z) { return std::exp(z); }>(table, "complex.exp");
  addApproximate<[](Number z) { return std::exp(z) - 1.0; }>(table,
                                                             "complex.expm1");
  addApproximate<[](Number z) { return std::log(z); }>(table, "complex.log");
  addApproximate<[](Number z) { return std::log(z + 1.0); }>(table,
                                                             "complex.log1p");
  addApproximate<[](Number z) { return 1.0 / std::sqrt(z); }>(table,
                                                              "complex.rsqrt");
  addApproximate<[](Number z) { return z / std::abs(z); }>(table,
                                                           "complex.sign");
  addApproximate<[](Number z) { return std::sin(z); }>(table, "complex.sin");
  addApproximate<[](Number z) { return std::sqrt(z); }>(table, "complex.sqrt");
  addApproximate<[](Number z) { return std::tan(z); }>(table, "complex.tan");
  addApproximate<[](Number z) { return std::tanh(z); }>(table, "complex.tanh");
}

} // namespace mlirfuzz
