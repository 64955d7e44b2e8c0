// The oddities of the numbers in attributes.

#include "Plainer.h"
#include "Reductions.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

using Change = function_ref<int64_t(int64_t)>;

static APInt changeInteger(const APInt &value, Change change) {
  // A few bits hold flags or characters, and no sizes.
  if (value.getBitWidth() < 32 || value.getBitWidth() > 64)
    return value;
  return {value.getBitWidth(),
          static_cast<uint64_t>(change(value.getSExtValue())),
          /*isSigned=*/true, /*implicitTrunc=*/true};
}

static AffineMap changeMap(AffineMap map, Change change) {
  llvm::DenseMap<AffineExpr, AffineExpr> constants;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      // `a - b` has the factor -1.
      if (auto constant = dyn_cast<AffineConstantExpr>(expr);
          constant && constant.getValue() != -1)
        if (int64_t other = change(constant.getValue());
            other != constant.getValue())
          constants[expr] = getAffineConstantExpr(other, map.getContext());
    });
  return constants.empty()
             ? map
             : map.replace(constants, map.getNumDims(), map.getNumSymbols());
}

template <typename T>
static Attribute changeArray(mlir::detail::DenseArrayAttrImpl<T> array,
                             Change change) {
  return decltype(array)::get(
      array.getContext(),
      llvm::map_to_vector(array.asArrayRef(), [&](T number) {
        return static_cast<T>(ShapedType::isDynamic(number) ? number
                                                            : change(number));
      }));
}

static Attribute changeNumbers(Attribute attribute, Change change) {
  return attribute.replace(
      [&](IntegerAttr integer) {
        return IntegerAttr::get(integer.getType(),
                                changeInteger(integer.getValue(), change));
      },
      [&](DenseIntElementsAttr dense) {
        return dense.mapValues(dense.getElementType(), [&](const APInt &value) {
          return changeInteger(value, change);
        });
      },
      [&](DenseI32ArrayAttr array) { return changeArray(array, change); },
      [&](DenseI64ArrayAttr array) { return changeArray(array, change); },
      [&](AffineMapAttr map) {
        return AffineMapAttr::get(changeMap(map.getValue(), change));
      });
}

/// Puts 1 for the odd numbers in each chosen attribute of the ops that suit.
template <bool (*suits)(Operation *, Attribute), bool (*isOdd)(int64_t)>
static void replaceNumbers(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (NamedAttribute named : op->getAttrDictionary())
      if (Attribute old = named.getValue(); suits(op, old))
        if (Attribute plain = changeNumbers(
                old, [](int64_t number) { return isOdd(number) ? 1 : number; });
            plain && plain != old && chooser.take())
          op->setAttr(named.getName(), plain);
}

/// Whether a program computes with the attribute. Other numbers give sizes,
/// positions and counts.
static bool isData(Operation *op, Attribute attribute) {
  auto typed = dyn_cast<TypedAttr>(attribute);
  if (!typed || getElementTypeOrSelf(typed.getType()).isIndex())
    return false;
  return op->hasTrait<OpTrait::ConstantLike>() || op->hasAttr("sym_name") ||
         llvm::any_of(op->getOperandTypes(), [&](Type type) {
           return getElementTypeOrSelf(type) ==
                  getElementTypeOrSelf(typed.getType());
         });
}

static bool isSize(Operation *op, Attribute attribute) {
  return !isData(op, attribute);
}
static bool isAny(Operation *, Attribute) { return true; }

static bool isHuge(int64_t number) {
  constexpr int64_t limit = int64_t(1) << 30;
  return number >= limit || number <= -limit;
}

static bool isNegative(int64_t number) { return number < 0 && !isHuge(number); }

static void inlineResources(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (NamedAttribute named : op->getAttrDictionary())
      if (auto resource = dyn_cast<DenseResourceElementsAttr>(named.getValue());
          resource && chooser.take())
        if (Attribute zero =
                editor.builder.getZeroAttr(resource.getElementType());
            zero && resource.getType().hasStaticShape())
          op->setAttr(named.getName(),
                      DenseElementsAttr::get(resource.getType(), zero));
}

ArrayRef<Plainer> numberPlainers() {
  static constexpr Plainer plainers[] = {
      {Oddity::AbsurdSize, Reduction::ofIR(replaceNumbers<isSize, isHuge>)},
      {Oddity::ExtremeConstant,
       Reduction::ofIR(replaceNumbers<isData, isHuge>)},
      {Oddity::NegativeNumber,
       Reduction::ofIR(replaceNumbers<isAny, isNegative>)},
      {Oddity::Resource, Reduction::ofIR(inlineResources)}};
  return plainers;
}

} // namespace mlirfuzz
