// Variants of types and attributes.

#ifndef MLIRFUZZ_MUTATE_IR_VALUES_H
#define MLIRFUZZ_MUTATE_IR_VALUES_H

#include "mlirfuzz/Mutate/IR/Vocabulary.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlirfuzz {

/// The parts of a tensor, memref or vector type, to edit freely.
struct ShapedParts {
  enum Kind : uint8_t { Tensor, MemRef, Vector } kind;
  bool isRanked;
  SmallVector<int64_t> shape;
  SmallVector<bool> scalable;
  mlir::Type element;
  /// A tensor's encoding or a memref's layout.
  mlir::Attribute annotation;
  mlir::Attribute memorySpace;

  static std::optional<ShapedParts> of(mlir::Type type);
  /// The type; null if the parts do not make a valid one.
  mlir::Type build() const;
};

class Editor;

/// Makes the same change to each shaped type of the editor's module.
bool changeShapes(Editor &editor, function_ref<void(ShapedParts &)> edit);

/// Applies `change` to `type` and, where it returns the type unchanged, to the
/// types inside builtin ones. Null if the result would not be valid.
mlir::Type mapType(mlir::Type type,
                   function_ref<mlir::Type(mlir::Type)> change);

/// Another element type, mostly of the same family as `like`.
mlir::Type otherElementType(mlir::Type like, Random &random,
                            Vocabulary &vocabulary);
int64_t otherDimension(int64_t size, Random &random);
/// A variant of `type`; null if the attempt fails.
mlir::Type mutateType(mlir::Type type, Random &random, Vocabulary &vocabulary);

/// A constant of `type` with extreme values; null if the type has no constants.
mlir::TypedAttr boundaryConstant(mlir::Type type, Random &random,
                                 Vocabulary &vocabulary, int64_t near = 2);
/// A variant of `attribute`; null if the attempt fails.
mlir::Attribute mutateAttribute(mlir::Attribute attribute, Random &random,
                                Vocabulary &vocabulary);
mlir::AffineMap mutateAffineMap(mlir::AffineMap map, Random &random);
mlir::AffineExpr mutateAffineExpr(mlir::AffineExpr expr, unsigned dims,
                                  unsigned symbols, Random &random);

/// `text` with one number or enum keyword changed; empty if it has none. This
/// is how types and attributes of any dialect are varied.
std::string mutateLiteral(StringRef text, Random &random);

/// Changes the types of the values at and under `root`, and of the attributes
/// that state a type. Returns whether any changed.
bool retype(mlir::Operation *root, function_ref<mlir::Type(mlir::Type)> change,
            Random &random, Vocabulary &vocabulary);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_VALUES_H
