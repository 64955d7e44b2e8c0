#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Mutate/Mutator.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace mlirfuzz {

static APInt boundaryBits(unsigned width, Random &random, int64_t near) {
  if (width && random.oneIn(8))
    return random.pick({APInt::getSignedMinValue(width),
                        APInt::getSignedMaxValue(width),
                        APInt(64, width).zextOrTrunc(width)});
  return APInt(64, random.oneIn(8) ? near : boundaryInteger(random, near), true)
      .sextOrTrunc(width);
}

static APFloat boundaryFloat(FloatType type, Random &random) {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  unsigned width = APFloat::getSizeInBits(semantics);
  // Not every format has infinities, NaNs or a sign, but each has all bits set.
  if (random.oneIn(5))
    return {semantics, APInt::getAllOnes(width).lshr(random.below(3))};
  APFloat value(random.pick({0.0, -0.0, 1.0, -1.0, 2.0, 0.5, -2.5, 3.0, 1e30,
                             1e-40, HUGE_VAL, -HUGE_VAL}));
  if (!APFloat::semanticsHasSignedRepr(semantics))
    value.clearSign();
  bool losesInfo = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

static TypedAttr boundaryElements(ShapedType type, Random &random,
                                  Vocabulary &vocabulary, int64_t near) {
  Type element = type.getElementType();
  if (!type.hasStaticShape() || !isa<RankedTensorType, VectorType>(type) ||
      !(element.isIntOrIndexOrFloat() || isa<ComplexType>(element)) ||
      element.isInteger(0))
    return nullptr;
  double count = 1;
  for (int64_t size : type.getShape())
    count *= static_cast<double>(size);
  if (count > 1e15)
    return nullptr;
  auto fromText = [&](StringRef value) {
    return dyn_cast_if_present<TypedAttr>(
        vocabulary.attribute((value + " : " + debugString(type)).str()));
  };
  if (auto complex = dyn_cast<ComplexType>(element))
    return fromText(isa<FloatType>(complex.getElementType())
                        ? "dense<(1.0,0.0)>"
                        : "dense<(1,0)>");
  if (random.oneIn(16))
    return fromText(random.pick({"sparse<>", "dense_resource<__elided__>"}));
  bool isSplat = count > 32 || random.oneIn(2) ||
                 (isa<VectorType>(type) && cast<VectorType>(type).isScalable());
  SmallVector<Attribute> values(isSplat && count ? 1
                                                 : static_cast<size_t>(count));
  for (Attribute &value : values)
    value = boundaryConstant(element, random, vocabulary, near);
  return DenseElementsAttr::get(type, values);
}

TypedAttr boundaryConstant(Type type, Random &random, Vocabulary &vocabulary,
                           int64_t near) {
  if (type.isIntOrIndex())
    return IntegerAttr::get(
        type, boundaryBits(type.isIndex() ? 64 : type.getIntOrFloatBitWidth(),
                           random, near));
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, boundaryFloat(real, random));
  if (auto shaped = dyn_cast<ShapedType>(type))
    return boundaryElements(shaped, random, vocabulary, near);
  return nullptr;
}

static bool hasWideConstant(AffineExpr expr) {
  bool found = false;
  expr.walk([&](AffineExpr part) {
    auto constant = dyn_cast<AffineConstantExpr>(part);
    found |= constant && !llvm::isInt<32>(constant.getValue());
  });
  return found;
}

/// MLIR folds constants as it builds an expression, and may overflow. So one of
/// over 32 bits goes only where `isAlone` says that it meets no other.
static AffineExpr varyAffineExpr(AffineExpr expr, unsigned dims,
                                 unsigned symbols, Random &random,
                                 bool isAlone) {
  MLIRContext *context = expr.getContext();
  auto constant = [&] {
    int64_t value = boundaryInteger(random, 4);
    return getAffineConstantExpr(
        isAlone ? value : std::clamp<int64_t>(value, INT32_MIN, INT32_MAX),
        context);
  };
  auto leaf = [&] {
    size_t index = random.below(dims + symbols + 1);
    return index < dims             ? getAffineDimExpr(index, context)
           : index < dims + symbols ? getAffineSymbolExpr(index - dims, context)
                                    : constant();
  };
  if (hasWideConstant(expr) ||
      (isa<AffineConstantExpr>(expr) && random.oneIn(2)))
    return leaf();
  isAlone &= isa<AffineDimExpr, AffineSymbolExpr>(expr);
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
      binary && random.oneIn(2))
    return getAffineBinaryOpExpr(
        expr.getKind(),
        varyAffineExpr(binary.getLHS(), dims, symbols, random, false),
        isa<AffineConstantExpr>(binary.getRHS()) ? constant()
                                                 : binary.getRHS());
  if (random.oneIn(3))
    return leaf();
  if (random.oneIn(3))
    return expr + leaf();
  return getAffineBinaryOpExpr(
      random.pick({AffineExprKind::Mul, AffineExprKind::Mod,
                   AffineExprKind::FloorDiv, AffineExprKind::CeilDiv}),
      expr,
      symbols && random.oneIn(3)
          ? getAffineSymbolExpr(random.below(symbols), context)
          : constant());
}

AffineExpr mutateAffineExpr(AffineExpr expr, unsigned dims, unsigned symbols,
                            Random &random) {
  return varyAffineExpr(expr, dims, symbols, random, /*isAlone=*/true);
}

/// Changes, drops, repeats or reorders items.
template <typename T>
static void mutateList(SmallVectorImpl<T> &items, Random &random,
                       function_ref<T(T)> change, T fresh) {
  size_t index = items.empty() ? 0 : random.below(items.size());
  switch (items.empty() ? 0 : random.below(12)) {
  case 0:
    items.push_back(items.empty() ? fresh : T(items[index]));
    break;
  case 1:
    items.erase(items.begin() + index);
    break;
  case 2:
    std::swap(items[index], random.pick(items));
    break;
  case 3:
    items[index] = random.pick(items);
    break;
  case 4:
    if (random.oneIn(2)) {
      items.clear();
      break;
    }
    [[fallthrough]];
  default:
    items[index] = change(items[index]);
  }
}

AffineMap mutateAffineMap(AffineMap map, Random &random) {
  SmallVector<AffineExpr> results(map.getResults());
  mutateList<AffineExpr>(
      results, random,
      [&](AffineExpr expr) {
        return mutateAffineExpr(expr, map.getNumDims(), map.getNumSymbols(),
                                random);
      },
      getAffineConstantExpr(0, map.getContext()));
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                        map.getContext());
}

std::string mutateLiteral(StringRef text, Random &random) {
  Tokens tokens = tokenize(text);
  const OpDefinitions &definitions = OpDefinitions::get();
  size_t index = random.weighted(tokens.size(), [&](size_t index) {
    return tokens[index].kind == Token::Number ||
           !definitions.siblingsOf(tokens[index].text).empty();
  });
  if (index == tokens.size())
    return "";
  Token &token = tokens[index];
  int64_t number = 0;
  token.text.getAsInteger(10, number);
  std::string other = token.kind == Token::Number
                          ? std::to_string(boundaryInteger(random, number))
                          : random.pick(definitions.siblingsOf(token.text));
  token.text = other;
  return StringRef(untokenize(tokens)).rtrim().str();
}

template <typename T>
static Attribute mutateNumbers(mlir::detail::DenseArrayAttrImpl<T> array,
                               Random &random) {
  SmallVector<T> items(array.asArrayRef());
  mutateList<T>(
      items, random,
      [&](T item) {
        return std::is_same_v<T, bool> ? T(!item)
                                       : T(boundaryInteger(random, item));
      },
      T(1));
  return mlir::detail::DenseArrayAttrImpl<T>::get(array.getContext(), items);
}

static Attribute mutateByText(Attribute attribute, Random &random,
                              Vocabulary &vocabulary) {
  std::string text =
      random.oneIn(3) ? "" : mutateLiteral(debugString(attribute), random);
  if (!text.empty())
    return vocabulary.attribute(text);
  ArrayRef<Attribute> similar = vocabulary.attributesLike(attribute);
  return similar.empty() ? Attribute() : random.pick(similar);
}

Attribute mutateAttribute(Attribute attribute, Random &random,
                          Vocabulary &vocabulary) {
  Builder builder(attribute.getContext());
  auto recurse = [&](Attribute inner) {
    Attribute changed = mutateAttribute(inner, random, vocabulary);
    return changed ? changed : inner;
  };
  if (random.oneIn(30) && !vocabulary.attributes().empty())
    return random.pick(vocabulary.attributes());
  return TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](IntegerAttr integer) {
        APInt value = integer.getValue();
        return boundaryConstant(
            integer.getType(), random, vocabulary,
            value.getBitWidth() ? value.sextOrTrunc(64).getSExtValue() : 0);
      })
      .Case<FloatAttr, DenseElementsAttr, SparseElementsAttr>([&](auto value) {
        return boundaryConstant(value.getType(), random, vocabulary);
      })
      .Case<DenseI64ArrayAttr, DenseI32ArrayAttr, DenseBoolArrayAttr>(
          [&](auto array) { return mutateNumbers(array, random); })
      .Case([&](ArrayAttr array) {
        SmallVector<Attribute> items(array.getValue());
        mutateList<Attribute>(items, random, recurse,
                              builder.getI64IntegerAttr(0));
        return builder.getArrayAttr(items);
      })
      .Case([&](DictionaryAttr dictionary) {
        SmallVector<NamedAttribute> items(dictionary.getValue());
        if (!items.empty()) {
          NamedAttribute &item = random.pick(items);
          item.setValue(recurse(item.getValue()));
        }
        return builder.getDictionaryAttr(items);
      })
      .Case([&](AffineMapAttr map) {
        return AffineMapAttr::get(mutateAffineMap(map.getValue(), random));
      })
      .Case([&](IntegerSetAttr attribute) {
        IntegerSet set = attribute.getValue();
        SmallVector<AffineExpr> constraints(set.getConstraints());
        SmallVector<bool> equalities(set.getEqFlags());
        AffineExpr &expr = random.pick(constraints);
        expr = mutateAffineExpr(expr, set.getNumDims(), set.getNumSymbols(),
                                random);
        random.pick(equalities) ^= random.oneIn(4);
        return IntegerSetAttr::get(IntegerSet::get(
            set.getNumDims(), set.getNumSymbols(), constraints, equalities));
      })
      .Case([&](TypeAttr type) {
        Type changed = mutateType(type.getValue(), random, vocabulary);
        return changed ? TypeAttr::get(changed) : Attribute();
      })
      .Case([&](StringAttr) {
        return random.oneIn(3) ? builder.getStringAttr("")
                               : mutateByText(attribute, random, vocabulary);
      })
      .Default([&](Attribute) {
        return mutateByText(attribute, random, vocabulary);
      });
}

} // namespace mlirfuzz
