// The oddities of types.

#include "Plainer.h"
#include "Reductions.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace mlirfuzz {

/// No tensor that fits a machine has a larger dimension or rank.
static constexpr int64_t kMaxDimension = int64_t(1) << 24, kMaxRank = 8;

/// Replaces the chosen ones of the types for which `plainer` gives another.
template <Type (*plainer)(Type)>
static void replaceTypes(Editor &editor, Chooser &chooser) {
  llvm::DenseMap<Type, Type> chosen;
  for (Type type : typesIn(editor))
    if (Type other = plainer(type); other && other != type && chooser.take())
      chosen[type] = other;
  if (!chosen.empty())
    retype(
        editor.module, [&](Type type) { return chosen.lookup_or(type, type); },
        editor.random, editor.vocabulary);
}

template <void (*edit)(ShapedParts &)>
static Type editShaped(Type type) {
  std::optional<ShapedParts> parts = ShapedParts::of(type);
  if (!parts)
    return nullptr;
  edit(*parts);
  return parts->build();
}

/// i32 or f32, if `isOdd` holds for `type`.
template <bool (*isOdd)(Type)>
static Type toUsualNumber(Type type) {
  if (!isOdd(type))
    return nullptr;
  return isa<FloatType>(type) ? Type(Float32Type::get(type.getContext()))
                              : IntegerType::get(type.getContext(), 32);
}

static bool hasWidth(Type type, ArrayRef<unsigned> widths) {
  return type.isIntOrFloat() &&
         llvm::is_contained(widths, type.getIntOrFloatBitWidth());
}

static bool isAbsurd(Type type) {
  return isa<NoneType, TupleType>(type) || hasWidth(type, {0}) ||
         (isa<IntegerType>(type) && type.getIntOrFloatBitWidth() > 128);
}

static bool hasRareWidth(Type type) {
  return type.isIntOrFloat() && !isAbsurd(type) &&
         (!hasWidth(type, {1, 8, 16, 32, 64}) || type.isTF32() ||
          (isa<FloatType>(type) && hasWidth(type, {8})));
}

static bool hasOtherWidth(Type type) {
  return hasWidth(type, {8, 16, 64}) && !hasRareWidth(type);
}
static bool isBoolean(Type type) { return type.isInteger(1); }
static bool isIndex(Type type) { return type.isIndex(); }

static Type withoutSign(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer ? IntegerType::get(type.getContext(), integer.getWidth())
                 : Type();
}

static void useNumbers(ShapedParts &parts) {
  if (!parts.element.isIntOrIndexOrFloat() && !isa<ComplexType>(parts.element))
    parts.element = Float32Type::get(parts.element.getContext());
}

static void shrink(ShapedParts &parts) {
  parts.shape.truncate(std::min<size_t>(parts.shape.size(), kMaxRank));
  parts.scalable.truncate(std::min(parts.scalable.size(), parts.shape.size()));
  for (int64_t &size : parts.shape)
    size = size > kMaxDimension ? 4 : size;
}

template <int64_t Size>
static void replaceSize(ShapedParts &parts) {
  llvm::replace(parts.shape, Size, int64_t(4));
}

static void addDimension(ShapedParts &parts) {
  if (parts.isRanked && parts.shape.empty())
    parts.shape.push_back(1);
}

static void dropScalable(ShapedParts &parts) { parts.scalable.clear(); }
static void dropAnnotation(ShapedParts &parts) { parts.annotation = nullptr; }
static void dropMemorySpace(ShapedParts &parts) { parts.memorySpace = nullptr; }

/// Each candidate gives one shape to all types that have no rank.
static void giveRanks(Editor &editor, Chooser &chooser) {
  std::vector<SmallVector<int64_t>> shapes;
  bool hasUnranked = false;
  for (Type type : typesIn(editor))
    if (std::optional<ShapedParts> parts = ShapedParts::of(type)) {
      hasUnranked |= !parts->isRanked;
      if (parts->isRanked && !llvm::is_contained(shapes, parts->shape))
        shapes.push_back(parts->shape);
    }
  for (size_t rank = 1; rank <= 5; ++rank)
    shapes.emplace_back(rank, ShapedType::kDynamic);
  for (const SmallVector<int64_t> &shape : shapes)
    if (hasUnranked && chooser.take()) {
      changeShapes(editor, [&](ShapedParts &parts) {
        if (!std::exchange(parts.isRanked, true))
          parts.shape = shape;
      });
      return;
    }
}

template <void (*edit)(ShapedParts &)>
static constexpr Reduction kOnShaped =
    Reduction::ofIR(replaceTypes<editShaped<edit>>);
template <bool (*isOdd)(Type)>
static constexpr Reduction kOnNumbers =
    Reduction::ofIR(replaceTypes<toUsualNumber<isOdd>>);

ArrayRef<Plainer> typePlainers() {
  static constexpr Plainer plainers[] = {
      {Oddity::AbsurdSize, kOnShaped<shrink>},
      {Oddity::AbsurdType, kOnNumbers<isAbsurd>},
      {Oddity::RareNumberType, kOnNumbers<hasRareWidth>},
      {Oddity::ForeignElement, kOnShaped<useNumbers>},
      {Oddity::Unranked, Reduction::ofIR(giveRanks).singly()},
      {Oddity::DynamicSize, kOnShaped<replaceSize<ShapedType::kDynamic>>},
      {Oddity::ZeroSize, kOnShaped<replaceSize<0>>},
      {Oddity::RankZero, kOnShaped<addDimension>},
      {Oddity::Scalable, kOnShaped<dropScalable>},
      {Oddity::Annotation, kOnShaped<dropAnnotation>},
      {Oddity::MemorySpace, kOnShaped<dropMemorySpace>},
      {Oddity::Signedness, Reduction::ofIR(replaceTypes<withoutSign>)},
      {Oddity::Index, kOnNumbers<isIndex>},
      {Oddity::Boolean, kOnNumbers<isBoolean>},
      {Oddity::OtherWidth, kOnNumbers<hasOtherWidth>}};
  return plainers;
}

} // namespace mlirfuzz
