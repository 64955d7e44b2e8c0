// Strategies that change types, and carry the change so that the IR verifies.

#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/IR/Mending.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

/// A constant of `type`, with the value of `old` where that is possible.
static Attribute convertConstant(TypedAttr old, Type type, Random &random,
                                 Vocabulary &vocabulary) {
  if (auto integer = dyn_cast<IntegerAttr>(old);
      integer && type.isIntOrIndex() && integer.getValue().getBitWidth())
    return IntegerAttr::get(
        type, integer.getValue().sextOrTrunc(
                  type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
  return boundaryConstant(type, random, vocabulary);
}

/// Makes the attribute of a constant op follow the type of its result.
static void retypeConstant(Operation *op, Type old, Random &random,
                           Vocabulary &vocabulary) {
  if (!op->hasTrait<OpTrait::ConstantLike>() || op->getNumResults() != 1)
    return;
  for (NamedAttribute named : op->getAttrDictionary())
    if (auto typed = dyn_cast<TypedAttr>(named.getValue());
        typed && typed.getType() == old)
      if (Attribute value = convertConstant(typed, op->getResult(0).getType(),
                                            random, vocabulary))
        op->setAttr(named.getName(), value);
}

bool retype(Operation *root, function_ref<Type(Type)> change, Random &random,
            Vocabulary &vocabulary) {
  bool changed = false;
  llvm::SmallDenseMap<Type, Type, 16> known;
  auto map = [&](Type type) {
    auto [entry, isNew] = known.try_emplace(type, type);
    if (isNew)
      if (Type mapped = mapType(type, change))
        entry->second = mapped;
    changed |= entry->second != type;
    return entry->second;
  };
  root->walk([&](Operation *op) {
    for (Value result : op->getResults())
      result.setType(map(result.getType()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          argument.setType(map(argument.getType()));
    // Other numbers, such as an axis, have a type of their own.
    bool holdsValue =
        op->hasTrait<OpTrait::ConstantLike>() || op->hasAttr("sym_name");
    for (NamedAttribute named : op->getAttrDictionary()) {
      Attribute value = named.getValue();
      auto typed = dyn_cast<TypedAttr>(value);
      if (auto type = dyn_cast<TypeAttr>(value))
        value = TypeAttr::get(map(type.getValue()));
      else if (holdsValue && isa<IntegerAttr, FloatAttr, ElementsAttr>(value) &&
               map(typed.getType()) != typed.getType())
        value =
            convertConstant(typed, map(typed.getType()), random, vocabulary);
      if (value && value != named.getValue())
        op->setAttr(named.getName(), value);
    }
  });
  return changed;
}

static Value pickValue(Editor &editor) {
  Operation *op = editor.pickOp([](Operation *op) {
    return op->getNumOperands() + op->getNumResults() > 0;
  });
  if (!op)
    return nullptr;
  size_t index =
      editor.random.below(op->getNumOperands() + op->getNumResults());
  return index < op->getNumOperands()
             ? op->getOperand(index)
             : op->getResult(index - op->getNumOperands());
}

bool replaceType(Editor &editor, Type from, Type to) {
  return to &&
         retype(
             editor.module, [&](Type type) { return type == from ? to : type; },
             editor.random, editor.vocabulary);
}

static bool changeTypeEverywhere(Editor &editor) {
  Value value = pickValue(editor);
  return value && replaceType(editor, value.getType(),
                              mutateType(value.getType(), editor.random,
                                         editor.vocabulary));
}

static bool changeElementEverywhere(Editor &editor) {
  Value value = pickValue(editor);
  if (!value)
    return false;
  Type element = getElementTypeOrSelf(value);
  return (!element.isIndex() || editor.random.oneIn(4)) &&
         replaceType(
             editor, element,
             otherElementType(element, editor.random, editor.vocabulary));
}

bool changeShapes(Editor &editor, function_ref<void(ShapedParts &)> edit) {
  return retype(
      editor.module,
      [&](Type type) {
        auto parts = ShapedParts::of(type);
        if (!parts)
          return type;
        edit(*parts);
        return parts->build();
      },
      editor.random, editor.vocabulary);
}

bool replaceDimension(Editor &editor, int64_t from, int64_t to) {
  if (!changeShapes(editor, [&](ShapedParts &parts) {
        llvm::replace(parts.shape, from, to);
      }))
    return false;
  // Lists of static sizes repeat the dimensions of the types.
  if (from > 1 && to >= 0)
    for (Operation *op : editor.allOps())
      for (NamedAttribute named : op->getAttrDictionary())
        if (auto list = dyn_cast<DenseI64ArrayAttr>(named.getValue())) {
          SmallVector<int64_t> items(list.asArrayRef());
          llvm::replace(items, from, to);
          op->setAttr(named.getName(),
                      editor.builder.getDenseI64ArrayAttr(items));
        }
  return true;
}

static bool changeDimensionEverywhere(Editor &editor) {
  Value value = pickValue(editor);
  auto picked = value ? ShapedParts::of(value.getType()) : std::nullopt;
  if (!picked || picked->shape.empty())
    return false;
  int64_t from = editor.random.pick(picked->shape);
  int64_t to = otherDimension(from, editor.random);
  if (picked->kind != ShapedParts::Vector || to > 0)
    return replaceDimension(editor, from, to);
  // The nearest that a vector has to a dynamic size is a scalable one.
  return changeShapes(editor, [&](ShapedParts &parts) {
    for (auto [size, scalable] : llvm::zip(parts.shape, parts.scalable))
      scalable ^= size == from;
  });
}

/// Gives all types of one shape the shape and annotation of a variant.
static bool changeShapeEverywhere(Editor &editor) {
  Value value = pickValue(editor);
  auto from = value ? ShapedParts::of(value.getType()) : std::nullopt;
  Type variant =
      from ? mutateType(value.getType(), editor.random, editor.vocabulary)
           : Type();
  auto to = variant ? ShapedParts::of(variant) : std::nullopt;
  return to && changeShapes(editor, [&](ShapedParts &parts) {
           if (parts.kind != from->kind || parts.shape != from->shape)
             return;
           Type element = parts.element;
           parts = *to;
           parts.element = element;
         });
}

/// Views and slices keep their source's memory space, encoding or kind at
/// another size. So this gives one such property of a variant to all shaped
/// types.
static bool changeAllShaped(Editor &editor) {
  Value value = pickValue(editor);
  auto from = value ? ShapedParts::of(value.getType()) : std::nullopt;
  for (int attempt = 0; attempt < 4 && from; ++attempt) {
    Type variant =
        mutateType(value.getType(), editor.random, editor.vocabulary);
    auto to = variant ? ShapedParts::of(variant) : std::nullopt;
    if (!to || to->element != from->element)
      continue;
    auto follow = [&](ShapedParts &parts, auto property) {
      if ((*from).*property != (*to).*property)
        parts.*property = (*to).*property;
    };
    return changeShapes(editor, [&](ShapedParts &parts) {
      if (parts.kind != from->kind)
        return;
      follow(parts, &ShapedParts::kind);
      follow(parts, &ShapedParts::isRanked);
      follow(parts, &ShapedParts::memorySpace);
      follow(parts, &ShapedParts::annotation);
      // Sizes are matched from the last, as in a broadcast.
      if (to->shape.size() == from->shape.size())
        for (auto [size, before, after] :
             llvm::zip(llvm::reverse(parts.shape), llvm::reverse(from->shape),
                       llvm::reverse(to->shape)))
          size = before == after ? size : after;
    });
  }
  return false;
}

/// Changes one value alone. Ops that tolerate mixed types show what they do.
static bool changeOneValue(Editor &editor) {
  Value value = pickValue(editor);
  Type old = value ? value.getType() : Type();
  Type type =
      value ? mutateType(old, editor.random, editor.vocabulary) : Type();
  if (!type || type == old)
    return false;
  Operation *definer = value.getDefiningOp();
  if (definer && !value.use_empty() && editor.random.oneIn(2)) {
    OpOperand &use = *value.use_begin();
    use.set(editor.anyValue(type, use.getOwner()));
  } else {
    value.setType(type);
    if (definer)
      retypeConstant(definer, old, editor.random, editor.vocabulary);
  }
  updateFunctionTypes(editor);
  return true;
}

/// Changes an operand, then follows the uses and lets each op infer its
/// results.
static bool changeAlongUses(Editor &editor) {
  OpOperand *operand = editor.pickOperand();
  Type old = operand ? operand->get().getType() : Type();
  Type type =
      operand ? mutateType(old, editor.random, editor.vocabulary) : Type();
  if (!type || type == old)
    return false;
  operand->set(editor.anyValue(type, operand->getOwner()));
  llvm::SetVector<Operation *> users;
  users.insert(operand->getOwner());
  for (size_t next = 0; next < users.size(); ++next) {
    Operation *op = users[next];
    if (op->hasTrait<OpTrait::SameOperandsAndResultType>() ||
        op->hasTrait<OpTrait::SameTypeOperands>() || editor.random.oneIn(2))
      for (OpOperand &other : op->getOpOperands())
        if (other.get().getType() == old)
          other.set(editor.anyValue(type, op));
    SmallVector<Type> before(op->getResultTypes());
    for (Value result : op->getResults())
      if (result.getType() == old)
        result.setType(type);
    if (op->getNumResults() && !op->getNumRegions())
      if (std::optional<std::string> complaint = editor.complaintAbout(op))
        for (auto [result, inferred] :
             llvm::zip(op->getResults(), editor.inferredTypes(op, *complaint)))
          result.setType(inferred);
    for (auto [result, resultType] : llvm::zip(op->getResults(), before))
      if (result.getType() != resultType)
        users.insert_range(result.getUsers());
  }
  updateFunctionTypes(editor);
  return true;
}

IRStrategies typeStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"type-everywhere", 12, changeTypeEverywhere},
      {"type-element", 12, changeElementEverywhere},
      {"type-dimension", 10, changeDimensionEverywhere},
      {"type-shape", 6, changeShapeEverywhere},
      {"type-all-shaped", 8, changeAllShaped},
      {"type-one-value", 12, changeOneValue},
      {"type-along-uses", 7, changeAlongUses}};
  return table;
}

} // namespace mlirfuzz
