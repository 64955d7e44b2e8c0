#include "mlirfuzz/Engine/Traits.h"

#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/bit.h"

using namespace mlir;

namespace mlirfuzz {

static llvm::hash_code classOfElement(Type type) {
  return llvm::hash_combine(
      type.getTypeID(),
      type.isIntOrFloat() ? llvm::bit_width(type.getIntOrFloatBitWidth()) : 0);
}

static llvm::hash_code classOfShape(Type type) {
  std::optional<ShapedParts> parts = ShapedParts::of(type);
  if (!parts)
    return 0;
  return llvm::hash_combine(parts->kind, parts->isRanked,
                            std::min<size_t>(parts->shape.size(), 3),
                            llvm::is_contained(parts->shape, 0),
                            ShapedType::isDynamicShape(parts->shape),
                            llvm::is_contained(parts->scalable, true),
                            bool(parts->annotation), bool(parts->memorySpace));
}

static llvm::hash_code classOfAttribute(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  APInt value = integer ? integer.getValue() : APInt(1, 0);
  return llvm::hash_combine(attribute.getTypeID(),
                            value.getBitWidth() && value.isNegative()
                                ? -1
                                : int(value.getLimitedValue(2)));
}

static llvm::hash_code classOfSource(Value value) {
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return classOfAttribute(constant);
  return llvm::hash_value(isa<BlockArgument>(value) ? value.getParentBlock()
                                                          ->getParentOp()
                                                          ->getName()
                                                          .getAsOpaquePointer()
                                                    : nullptr);
}

static void forEachTypeTrait(Operation *op, function_ref<void(uint64_t)> take) {
  auto addType = [&](char side, Type type) {
    if (!type)
      return;
    take(llvm::hash_combine(side, classOfElement(getElementTypeOrSelf(type))));
    take(llvm::hash_combine(side, classOfShape(type)));
  };
  for (Value operand : op->getOperands())
    addType('o', operand ? operand.getType() : Type());
  for (Type type : op->getResultTypes())
    addType('r', type);
  take(0);
}

std::vector<uint64_t> traitsOf(Operation *root, ArrayRef<std::string> ops) {
  std::vector<uint64_t> traits;
  root->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (op == root || (!ops.empty() && !llvm::is_contained(ops, name)))
      return;
    auto add = [&](const auto &...fact) {
      traits.push_back(llvm::hash_combine(ops.empty() ? "" : name, fact...));
    };
    forEachTypeTrait(op, add);
    for (OpOperand &operand : op->getOpOperands())
      add(std::min(operand.getOperandNumber(), 3U),
          classOfSource(operand.get()));
    for (NamedAttribute named : op->getAttrDictionary())
      add(ops.empty() ? "" : named.getName().getValue(),
          classOfAttribute(named.getValue()));
    add(op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>() == root);
  });
  return traits;
}

} // namespace mlirfuzz
