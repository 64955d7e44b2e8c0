// The values that the interpreter computes with.

#ifndef MLIRFUZZ_INTERPRET_DATUM_H
#define MLIRFUZZ_INTERPRET_DATUM_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"

namespace mlirfuzz {

/// One number or pointer. A complex number has its real part in the low half.
struct Scalar {
  enum State : uint8_t {
    Exact,
    /// A float that may differ from `bits` by up to `slack`.
    Loose,
    /// Any value is right, as in fresh memory.
    Unspecified,
    Poison
  };
  /// The slack of a zero that may have either sign.
  static constexpr float kSignOnly = std::numeric_limits<float>::denorm_min();

  llvm::APInt bits;
  State state = Exact;
  float slack = 0;

  static Scalar ofIndex(int64_t number) {
    return {llvm::APInt(64, number, true)};
  }
  static Scalar ofBool(bool truth) { return {llvm::APInt(1, truth)}; }
  /// The nearest number of `type`.
  static Scalar ofReal(double number, mlir::Type type);
  /// `number`, which is not negative, as a float or cut to the width of `type`.
  static Scalar ofWhole(uint64_t number, mlir::Type type);
  static Scalar ofParts(const Scalar &real, const Scalar &imaginary);
  static Scalar zero(mlir::Type type);
  static Scalar poison(mlir::Type type);
  /// Its bits are unlike those of any usual value.
  static Scalar unspecified(mlir::Type type);

  llvm::APFloat asFloat(mlir::Type type) const;
  double asReal(mlir::Type type) const;
  /// Of a complex number: 0 is the real part.
  Scalar part(unsigned which) const;
  /// As it is written in IR, with all its digits.
  std::string str(mlir::Type type) const;
};

using Shape = SmallVector<int64_t, 4>;
/// The coordinates of an element.
using Point = ArrayRef<int64_t>;

/// A value of any type. A tensor or a vector has its elements in row-major
/// order. A memref has its descriptor (see View), and one of LLVM's aggregates
/// its leaves.
struct Datum {
  Datum() = default;
  Datum(Scalar scalar) : cells{std::move(scalar)} {}
  Datum(Point shape, const Scalar &everywhere);

  Shape shape;
  SmallVector<Scalar, 1> cells;
};
using Data = SmallVector<Datum, 2>;

/// How much longer a scalable dimension is than its type says.
inline constexpr int64_t kVScale = 2;

/// The bits of a scalar type; 0 if it is none that the interpreter has.
unsigned widthOf(mlir::Type type);
/// Whether there is a Datum for the values of `type`.
bool isInterpretable(mlir::Type type);
/// The shape of a vector or of a tensor with a static one; else empty.
Shape shapeOf(mlir::Type type);
/// The number of elements. It saturates.
int64_t countOf(Point shape);
/// The strides of row-major order.
Shape stridesOf(Point shape);

/// Calls `visit` with each point of `shape` in row-major order, while it gives
/// true.
void forEachPoint(Point shape, function_ref<bool(Point)> visit);
/// The point at `position` in row-major order.
Shape pointAt(int64_t position, Point shape);

/// Calls `visit` with the type of each cell of a value of `type`, and with
/// where that lies in memory. Gives the size in bytes. Not for tensors and
/// memrefs.
int64_t forEachLeaf(mlir::Type type,
                    function_ref<void(mlir::Type, int64_t offset)> visit);
int64_t sizeOf(mlir::Type type);
/// The value as one of the type `to`, which a conversion has made of `from`;
/// none if its cells do not fit that.
std::optional<Datum> convertType(Datum value, mlir::Type from, mlir::Type to);
/// Where the member `index` of one of LLVM's structs lies in it.
int64_t offsetOfMember(mlir::Type structure, size_t index);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERPRET_DATUM_H
