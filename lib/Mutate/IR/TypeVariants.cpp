#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlirfuzz/Mutate/Mutator.h"

#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace mlirfuzz {

std::optional<ShapedParts> ShapedParts::of(Type type) {
  if (!isa<TensorType, BaseMemRefType, VectorType>(type))
    return std::nullopt;
  auto shaped = cast<ShapedType>(type);
  ShapedParts parts{
      Tensor, shaped.hasRank(), {}, {}, shaped.getElementType(), {}, {}};
  if (parts.isRanked)
    parts.shape.assign(shaped.getShape());
  if (auto vector = dyn_cast<VectorType>(type)) {
    parts.kind = Vector;
    parts.scalable.assign(vector.getScalableDims());
  } else if (auto memref = dyn_cast<BaseMemRefType>(type)) {
    parts.kind = MemRef;
    parts.memorySpace = memref.getMemorySpace();
    if (auto ranked = dyn_cast<MemRefType>(type);
        ranked && !ranked.getLayout().isIdentity())
      parts.annotation = ranked.getLayout();
  } else if (auto ranked = dyn_cast<RankedTensorType>(type)) {
    parts.annotation = ranked.getEncoding();
  }
  return parts;
}

Type ShapedParts::build() const {
  if (!element)
    return nullptr;
  auto complain = [&] {
    return emitError(UnknownLoc::get(element.getContext()));
  };
  ArrayRef<int64_t> sizes = shape;
  if (kind == Vector) {
    SmallVector<bool> flags = scalable;
    flags.resize(shape.size());
    return VectorType::getChecked(complain, sizes, element, ArrayRef(flags));
  }
  if (kind == Tensor)
    return isRanked ? Type(RankedTensorType::getChecked(complain, sizes,
                                                        element, annotation))
                    : UnrankedTensorType::getChecked(complain, element);
  if (!isRanked)
    return UnrankedMemRefType::getChecked(complain, element, memorySpace);
  return MemRefType::getChecked(
      complain, sizes, element,
      dyn_cast_if_present<MemRefLayoutAttrInterface>(annotation), memorySpace);
}

Type mapType(Type type, function_ref<Type(Type)> change) {
  if (Type changed = change(type); changed != type)
    return changed;
  if (auto parts = ShapedParts::of(type)) {
    Type element = mapType(parts->element, change);
    return std::exchange(parts->element, element) == element ? type
                                                             : parts->build();
  }
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type element = mapType(complex.getElementType(), change);
    return element && element.isIntOrFloat() ? ComplexType::get(element)
                                             : Type();
  }
  auto function = dyn_cast<FunctionType>(type);
  if (!function)
    return type;
  auto mapAll = [&](ArrayRef<Type> types) {
    return llvm::map_to_vector(types, [&](Type inner) {
      Type mapped = mapType(inner, change);
      return mapped ? mapped : inner;
    });
  };
  return function.clone(mapAll(function.getInputs()),
                        mapAll(function.getResults()));
}

Type otherElementType(Type like, Random &random, Vocabulary &vocabulary) {
  static constexpr llvm::StringLiteral integers[] = {
      "i1",    "i1",    "i8",   "i16", "i32",  "i64", "i64",
      "index", "index", "i0",   "i0",  "i2",   "i4",  "i7",
      "i48",   "i65",   "i128", "ui8", "ui32", "si8", "si64"};
  static constexpr llvm::StringLiteral floats[] = {
      "f16",       "bf16",     "f32",      "f64",       "f64",
      "f80",       "f128",     "tf32",     "f8E5M2",    "f8E4M3FN",
      "f8E8M0FNU", "f6E2M3FN", "f4E2M1FN", "f8E5M2FNUZ"};
  static constexpr llvm::StringLiteral others[] = {
      "complex<f32>", "complex<f64>",    "complex<i32>",  "complex<f16>",
      "none",         "vector<2xf32>",   "vector<i32>",   "vector<[2]xi8>",
      "tuple<>",      "tuple<i32, f32>", "memref<2xf32>", "() -> ()"};
  if (random.oneIn(12))
    return random.pick(vocabulary.types());
  if (random.oneIn(5))
    return vocabulary.type(random.pick(others));
  bool isFloat = isa<FloatType>(like) != random.oneIn(5);
  return vocabulary.type(isFloat ? random.pick(floats) : random.pick(integers));
}

int64_t otherDimension(int64_t size, Random &random) {
  if (random.oneIn(3))
    return size == ShapedType::kDynamic ? random.between(0, 4)
                                        : ShapedType::kDynamic;
  if (random.oneIn(2))
    return random.between(0, 1);
  int64_t other = boundaryInteger(random, size);
  return other < 0 ? 3 : other;
}

static Attribute otherLayout(const ShapedParts &parts, Random &random) {
  MLIRContext *context = parts.element.getContext();
  if (random.oneIn(3))
    return AffineMapAttr::get(mutateAffineMap(
        AffineMap::getMultiDimIdentityMap(parts.shape.size(), context),
        random));
  auto number = [&] {
    return random.oneIn(3) ? ShapedType::kDynamic : boundaryInteger(random, 4);
  };
  SmallVector<int64_t> strides(parts.shape.size());
  std::generate(strides.begin(), strides.end(), number);
  return StridedLayoutAttr::get(context, number(), strides);
}

static void annotate(ShapedParts &parts, Random &random,
                     Vocabulary &vocabulary) {
  if (parts.kind == ShapedParts::Vector) {
    if (!parts.scalable.empty())
      random.pick(parts.scalable) ^= true;
    return;
  }
  if (parts.annotation && random.oneIn(3)) {
    parts.annotation = nullptr;
    return;
  }
  if (parts.kind == ShapedParts::MemRef && random.oneIn(2)) {
    parts.annotation = otherLayout(parts, random);
    return;
  }
  for (int attempt = 0; attempt < 16 && !vocabulary.annotatedTypes().empty();
       ++attempt) {
    ShapedParts donor =
        *ShapedParts::of(random.pick(vocabulary.annotatedTypes()));
    if (donor.kind != parts.kind || random.oneIn(16))
      continue;
    if (donor.memorySpace) {
      parts.memorySpace = donor.memorySpace;
      return;
    }
    if (donor.shape.size() == parts.shape.size()) {
      parts.annotation = donor.annotation;
      return;
    }
  }
  (parts.kind == ShapedParts::Tensor ? parts.annotation : parts.memorySpace) =
      vocabulary.attribute(random.pick({"\"a\"", "1", "-1 : i32", "{}"}));
}

static Type mutateShaped(ShapedParts parts, Random &random,
                         Vocabulary &vocabulary) {
  size_t rank = parts.shape.size();
  switch (random.below(13)) {
  case 0:
  case 1:
    parts.element = otherElementType(parts.element, random, vocabulary);
    break;
  case 2:
  case 9:
    parts.isRanked = !parts.isRanked;
    break;
  case 3:
    parts.shape.clear();
    parts.annotation = nullptr;
    break;
  case 4:
    if (rank && random.oneIn(2))
      parts.shape.erase(parts.shape.begin() + random.below(rank));
    else
      parts.shape.insert(parts.shape.begin() + random.below(rank + 1),
                         random.between(1, 2));
    parts.annotation = nullptr;
    break;
  case 5:
  case 6:
    annotate(parts, random, vocabulary);
    break;
  case 7:
    if (random.oneIn(3))
      return parts.element;
    parts.kind = static_cast<ShapedParts::Kind>(random.below(3));
    parts.annotation = nullptr;
    break;
  case 8:
    llvm::fill(parts.shape,
               parts.kind == ShapedParts::Vector ? 1 : ShapedType::kDynamic);
    break;
  default:
    if (rank) {
      int64_t &size = random.pick(parts.shape);
      size = otherDimension(size, random);
    }
  }
  return parts.build();
}

Type mutateType(Type type, Random &random, Vocabulary &vocabulary) {
  if (auto parts = ShapedParts::of(type))
    return mutateShaped(*parts, random, vocabulary);
  if (auto function = dyn_cast<FunctionType>(type);
      function && function.getNumInputs())
    return function.clone(function.getInputs().drop_back(),
                          function.getResults());
  if (!type.isIntOrIndexOrFloat() && !isa<ComplexType>(type)) {
    ArrayRef<Type> similar = vocabulary.typesLike(type);
    if (similar.size() > 1 && random.oneIn(2))
      return random.pick(similar);
    if (std::string text = mutateLiteral(debugString(type), random);
        !text.empty())
      return vocabulary.type(text);
  }
  if (!random.oneIn(3))
    return otherElementType(type, random, vocabulary);
  ShapedParts parts{random.oneIn(2) ? ShapedParts::Tensor : ShapedParts::Vector,
                    true,
                    {2},
                    {},
                    type,
                    {},
                    {}};
  return random.oneIn(3) ? parts.build()
                         : mutateShaped(parts, random, vocabulary);
}

} // namespace mlirfuzz
