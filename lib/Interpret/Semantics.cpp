#include "mlirfuzz/Interpret/Semantics.h"

#include "Rules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

template <typename Flags>
static void readWrapFlags(OpFlags &flags, Flags given) {
  flags.noSignedWrap = bitEnumContainsAll(given, Flags::nsw);
  flags.noUnsignedWrap = bitEnumContainsAll(given, Flags::nuw);
}

template <typename Attribute>
static void readFastMath(OpFlags &flags, Attribute given) {
  using Flags = decltype(given.getValue());
  Flags value = given ? given.getValue() : Flags::none;
  flags.isFast = value != Flags::none;
  flags.noNaNs = bitEnumContainsAll(value, Flags::nnan);
  flags.noInfinities = bitEnumContainsAll(value, Flags::ninf);
}

OpFlags OpFlags::of(Operation *op) {
  OpFlags flags;
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
      wraps && wraps.getOverflowAttr())
    readWrapFlags(flags, wraps.getOverflowAttr().getValue());
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    readWrapFlags(flags, wraps.getOverflowFlags());
  if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
    readFastMath(flags, fast.getFastMathFlagsAttr());
  if (auto fast = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    readFastMath(flags, fast.getFastmathAttr());
  auto has = [&](StringRef name) {
    return op->getInherentAttr(name).value_or(nullptr) != nullptr;
  };
  flags.isExact = has("isExact");
  flags.isNonNegative = has("nonNeg");
  flags.isDisjoint = has("isDisjoint");
  flags.isFast |= has("roundingmode");
  return flags;
}

Semantics &Semantics::get() {
  static Semantics table = [] {
    Semantics table;
    for (auto *add : {addBuiltinRules,      addArithRules,
                      addArithFloatRules,   addIndexRules,
                      addMathRules,         addComplexRules,
                      addUBRules,           addControlFlowRules,
                      addFuncRules,         addSCFRules,
                      addAffineRules,       addMemRefRules,
                      addTensorRules,       addVectorRules,
                      addVectorMemoryRules, addVectorReductionRules,
                      addLinalgRules,       addBufferizationRules,
                      addLLVMRules,         addLLVMMemoryRules})
      add(table);
    table.addLowering(
        "tosa", "-pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,"
                "tosa-to-linalg,tosa-to-arith{include-apply-rescale},tosa-to-"
                "tensor,tosa-to-scf))'");

    table.addLowering("quant", "-lower-quant-ops -strip-func-quant-types");
    return table;
  }();
  return table;
}

void Semantics::addAliases(
    std::initializer_list<std::pair<StringRef, StringRef>> pairs) {
  for (auto [name, model] : pairs)
    rules[name] = Rule(rules.at(model));
}

void Semantics::addExits(std::initializer_list<StringRef> names) {
  for (StringRef name : names)
    rules[name] = {};
}

void Semantics::addIgnored(std::initializer_list<StringRef> names) {
  for (StringRef name : names)
    add(name, [](Machine &, Operation *) { return Data(); });
}

const Semantics::Rule *Semantics::find(OperationName name) const {
  if (auto found = rules.find(name.getStringRef()); found != rules.end())
    return name.isRegistered() ? &found->second : nullptr;
  for (const auto &[interface, rule] : byInterface)
    if (name.hasInterface(interface))
      return &rule;
  return nullptr;
}

StringRef Semantics::loweringOf(StringRef dialect) const {
  auto found = lowerings.find(dialect);
  return found == lowerings.end() ? StringRef() : found->second;
}

} // namespace mlirfuzz
