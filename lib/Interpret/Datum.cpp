#include "mlirfuzz/Interpret/Datum.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

/// No value has more cells, so that a type alone cannot use up the memory.
static constexpr int64_t kMaxLeaves = 1 << 16;

static const llvm::fltSemantics &semanticsOf(Type type) {
  return cast<FloatType>(type).getFloatSemantics();
}

Scalar Scalar::ofReal(double number, Type type) {
  APFloat value(number);
  bool losesInfo = false;
  const llvm::fltSemantics &semantics = semanticsOf(type);
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return {value.bitcastToAPInt()};
}

Scalar Scalar::ofWhole(uint64_t number, Type type) {
  return isa<FloatType>(type)
             ? ofReal(static_cast<double>(number), type)
             : Scalar{APInt(64, number).zextOrTrunc(widthOf(type))};
}

Scalar Scalar::ofParts(const Scalar &real, const Scalar &imaginary) {
  return {imaginary.bits.concat(real.bits),
          std::max(real.state, imaginary.state),
          std::max(real.slack, imaginary.slack)};
}

Scalar Scalar::zero(Type type) { return {APInt::getZero(widthOf(type))}; }

Scalar Scalar::poison(Type type) { return {unspecified(type).bits, Poison}; }

Scalar Scalar::unspecified(Type type) {
  unsigned width = widthOf(type);
  return {
      APInt::getSplat(std::max(width, 8U), APInt(8, 0xcb)).zextOrTrunc(width),
      Unspecified};
}

APFloat Scalar::asFloat(Type type) const { return {semanticsOf(type), bits}; }

double Scalar::asReal(Type type) const {
  return asFloat(type).convertToDouble();
}

Scalar Scalar::part(unsigned which) const {
  unsigned width = bits.getBitWidth() / 2;
  return {bits.extractBits(width, which * width), state, slack};
}

std::string Scalar::str(Type type) const {
  if (state == Poison)
    return "poison";
  if (state == Unspecified)
    return "unspecified";
  if (auto complex = dyn_cast<ComplexType>(type))
    return "(" + part(0).str(complex.getElementType()) + ", " +
           part(1).str(complex.getElementType()) + ")";
  if (!isa<FloatType>(type))
    return llvm::toString(bits, 10,
                          !type.isUnsignedInteger() && !type.isInteger(1));
  llvm::SmallString<32> text;
  asFloat(type).toString(text, /*FormatPrecision=*/0, /*FormatMaxPadding=*/8);
  return text.str().str();
}

Datum::Datum(Point shape, const Scalar &everywhere)
    : shape(shape), cells(countOf(shape), everywhere) {}

unsigned widthOf(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth() <= 256 ? integer.getWidth() : 0;
  if (isa<IndexType, LLVM::LLVMPointerType>(type))
    return 64;
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type part = complex.getElementType();
    return part.isF16() || part.isBF16() || part.isF32() || part.isF64()
               ? 2 * widthOf(part)
               : 0;
  }
  // APFloat aborts on much that is done with the floats that have no NaN or no
  // sign.
  auto real = dyn_cast<FloatType>(type);
  return real && real.getWidth() >= 8 && real.getWidth() <= 64 &&
                 !isa<FloatTF32Type, Float8E8M0FNUType>(type)
             ? real.getWidth()
             : 0;
}

/// The cells of a value that lies in memory in one piece; 0 if there is no
/// such.
static int64_t leafCountOf(Type type) {
  int64_t count = 0;
  if (widthOf(type))
    return 1;
  if (auto vector = dyn_cast<VectorType>(type))
    count = widthOf(vector.getElementType()) ? countOf(shapeOf(type)) : 0;
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    count = countOf({static_cast<int64_t>(array.getNumElements()),
                     leafCountOf(array.getElementType())});
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type);
      structure && !structure.isIdentified() && !structure.isPacked())
    for (Type member : structure.getBody()) {
      int64_t more = leafCountOf(member);
      if (!more)
        return 0;
      count += more;
    }
  return count <= kMaxLeaves ? count : 0;
}

bool isInterpretable(Type type) {
  if (auto tensor = dyn_cast<TensorType>(type)) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    return widthOf(tensor.getElementType()) &&
           !(ranked && ranked.getEncoding());
  }
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return leafCountOf(memref.getElementType()) > 0;
  return leafCountOf(type) > 0;
}

Shape shapeOf(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor.hasStaticShape() ? Shape(tensor.getShape()) : Shape();
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return {};
  Shape shape(vector.getShape());
  for (auto [size, isScalable] : llvm::zip(shape, vector.getScalableDims()))
    size = countOf({size, isScalable ? kVScale : 1});
  return shape;
}

int64_t countOf(Point shape) {
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  return static_cast<int64_t>(std::min<uint64_t>(count, INT64_MAX));
}

Shape stridesOf(Point shape) {
  Shape strides(shape.size());
  for (auto [dimension, stride] : llvm::enumerate(strides))
    stride = countOf(shape.drop_front(dimension + 1));
  return strides;
}

void forEachPoint(Point shape, function_ref<bool(Point)> visit) {
  if (llvm::any_of(shape, [](int64_t size) { return size <= 0; }))
    return;
  for (Shape point(shape.size()); visit(point);) {
    size_t dimension = shape.size();
    for (; dimension && ++point[dimension - 1] == shape[dimension - 1];
         --dimension)
      point[dimension - 1] = 0;
    if (!dimension)
      return;
  }
}

Shape pointAt(int64_t position, Point shape) {
  Shape point(shape.size());
  for (size_t dimension = shape.size(); dimension--;
       position /= shape[dimension])
    point[dimension] = position % shape[dimension];
  return point;
}

/// As LLVM lays values out on a 64-bit machine.
static int64_t alignmentOf(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return alignmentOf(array.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    return alignmentOf(complex.getElementType());
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type)) {
    int64_t alignment = 1;
    for (Type member : structure.getBody())
      alignment = std::max(alignment, alignmentOf(member));
    return alignment;
  }
  Shape shape = shapeOf(type);
  return sizeOf(type) / countOf(Point(shape).drop_back(!shape.empty()));
}

int64_t offsetOfMember(Type structure, size_t index) {
  ArrayRef<Type> members = cast<LLVM::LLVMStructType>(structure).getBody();
  int64_t end =
      index ? offsetOfMember(structure, index - 1) + sizeOf(members[index - 1])
            : 0;
  return llvm::alignTo(
      end, alignmentOf(index < members.size() ? members[index] : structure));
}

int64_t forEachLeaf(Type type, function_ref<void(Type, int64_t)> visit) {
  auto visitAt = [&](Type inner, int64_t start) {
    if (visit)
      forEachLeaf(inner, [&](Type leaf, int64_t offset) {
        visit(leaf, start + offset);
      });
  };
  if (unsigned width = widthOf(type)) {
    if (visit)
      visit(type, 0);
    return llvm::PowerOf2Ceil(llvm::divideCeil(width, 8));
  }
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type)) {
    for (auto [index, member] : llvm::enumerate(structure.getBody()))
      visitAt(member, offsetOfMember(type, index));
    return offsetOfMember(type, structure.getBody().size());
  }
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    int64_t size = sizeOf(array.getElementType());
    for (unsigned index = 0; visit && index < array.getNumElements(); ++index)
      visitAt(array.getElementType(), index * size);
    return size * array.getNumElements();
  }
  // Each row of a vector is padded to a power of two.
  Type element = cast<VectorType>(type).getElementType();
  Shape shape = shapeOf(type);
  int64_t size = sizeOf(element), count = countOf(shape),
          columns = shape.empty() ? 1 : shape.back(),
          row = llvm::PowerOf2Ceil(columns * size);
  for (int64_t index = 0; visit && index < count; ++index)
    visit(element, index / columns * row + index % columns * size);
  return count / columns * row;
}

int64_t sizeOf(Type type) { return forEachLeaf(type, {}); }

} // namespace mlirfuzz
