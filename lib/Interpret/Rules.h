// The parts of the table of rules, and what they share.

#ifndef MLIRFUZZ_LIB_INTERPRET_RULES_H
#define MLIRFUZZ_LIB_INTERPRET_RULES_H

#include "mlirfuzz/Interpret/Machine.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlirfuzz {

// Each is in the file of its name under Dialects/.
void addBuiltinRules(Semantics &table);
void addArithRules(Semantics &table);
void addArithFloatRules(Semantics &table);
void addIndexRules(Semantics &table);
void addMathRules(Semantics &table);
void addComplexRules(Semantics &table);
void addUBRules(Semantics &table);
void addControlFlowRules(Semantics &table);
void addFuncRules(Semantics &table);
void addSCFRules(Semantics &table);
void addAffineRules(Semantics &table);
void addMemRefRules(Semantics &table);
void addTensorRules(Semantics &table);
void addVectorRules(Semantics &table);
void addVectorMemoryRules(Semantics &table);
void addVectorReductionRules(Semantics &table);
void addLinalgRules(Semantics &table);
void addBufferizationRules(Semantics &table);
void addLLVMRules(Semantics &table);
void addLLVMMemoryRules(Semantics &table);

/// The number of the predicate of a comparison.
size_t predicateOf(mlir::Operation *op);

/// The kernel that an arith::AtomicRMWKind, given by its name, stands for;
/// empty for an assignment.
std::string kernelOfAtomicKind(StringRef kind);

/// Combines the elements of `values` by `kernel`, in an order that may be any.
Scalar reduceAll(Machine &machine, StringRef kernel, ArrayRef<Scalar> values,
                 mlir::Type type);

/// The integers that `map` gives for its dimensions and symbols.
Shape evaluate(Machine &machine, mlir::AffineMap map, Point operands);

/// Stops the reference on bounds near the ends of an index, where most loop
/// transformations overflow.
void checkLoopBounds(Machine &machine, Point bounds);

/// Calls `body` with the induction variables of each iteration of a parallel
/// loop, and with the iteration's number.
void forEachIteration(Machine &machine, Point lower, Point upper, Point steps,
                      function_ref<void(Data, int64_t)> body);

/// Offsets, sizes and strides within a tensor or a memref.
struct Slice {
  Shape offsets, sizes, strides;

  /// It must lie within `shape`.
  static Slice of(Machine &machine, mlir::OffsetSizeAndStrideOpInterface op,
                  Point shape);
  /// The point of the whole that `point` of the slice is.
  Shape locate(Point point) const;
  /// Writes `part`, which may lack dimensions of size 1, into `whole`.
  void insert(Machine &machine, const Datum &part, Datum &whole) const;
};

Datum loadElement(Machine &machine, mlir::Value memref, Point point);
void storeElement(Machine &machine, mlir::Value memref, Point point,
                  const Datum &value);
/// The same for a vector that starts at `point`. Only the lanes of `mask` are
/// touched.
Datum loadVector(Machine &machine, mlir::Value memref, Point point,
                 mlir::VectorType type, const Datum *mask = nullptr,
                 const Datum *passThrough = nullptr);
void storeVector(Machine &machine, mlir::Value memref, Point point,
                 const Datum &value, const Datum *mask = nullptr);

/// The mask that a vector.mask puts on `op`; null if there is none.
const Datum *maskAround(Machine &machine, mlir::Operation *op);

/// The same elements in another shape, which must have room for just those.
Datum reshape(Machine &machine, Datum value, Point shape);
/// The same bits, cut into elements of another type.
Datum recut(Machine &machine, const Datum &value, mlir::Type from,
            mlir::Type to);

/// A number as vector.print and MLIR's runtime library write it.
void print(Machine &machine, const Scalar &number, mlir::Type type);
/// Calls a function that the module only declares.
Data callExternal(Machine &machine, StringRef name, mlir::Operation *call);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_INTERPRET_RULES_H
