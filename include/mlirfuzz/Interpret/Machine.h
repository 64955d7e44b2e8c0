// The reference interpreter: one run of a program.
//
// It never calls MLIR's folders. What it does not know stops the run as
// Unknown.

#ifndef MLIRFUZZ_INTERPRET_MACHINE_H
#define MLIRFUZZ_INTERPRET_MACHINE_H

#include "mlirfuzz/Interpret/Memory.h"
#include "mlirfuzz/Interpret/Semantics.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"

#include <deque>

namespace mlirfuzz {

/// A valid module, with what all its runs share.
class Program {
public:
  explicit Program(mlir::Operation *root) : root(root) {}

  struct Prepared {
    /// Null if the op, or one of its types, is not known.
    const Semantics::Rule *rule = nullptr;
    OpFlags flags;
  };
  Prepared prepare(mlir::Operation *op);

  mlir::Operation *const root;
  mlir::SymbolTableCollection symbols;

private:
  llvm::DenseMap<mlir::Operation *, Prepared> prepared;
};

class Machine : public Progress {
public:
  Machine(Program &program, const RunOptions &options)
      : Progress(options), program(program) {}

  /// Calls a function that has a body.
  Data call(mlir::Operation *function, Data arguments);
  /// Runs a region, and gives the operands of the terminator that leaves it.
  /// Its values can be read until it runs again.
  Data run(mlir::Region &region, Data arguments = {});
  /// For the rule of a branch.
  void takeSuccessor(unsigned index) { successor = index; }

  const Datum &get(mlir::Value value);
  Data get(mlir::ValueRange values);
  const Scalar &scalar(mlir::Value value) { return get(value).cells[0]; }

  /// The bits of a value that decides where the run goes, or what it touches.
  const llvm::APInt &decide(const Scalar &value);
  bool truth(const Scalar &value) { return !decide(value).isZero(); }
  int64_t integer(const Scalar &value) {
    return decide(value).sextOrTrunc(64).getSExtValue();
  }
  int64_t integer(mlir::OpFoldResult value);
  template <typename Range>
  Shape integers(const Range &values) {
    Shape numbers;
    for (auto value : values)
      numbers.push_back(integer(mlir::OpFoldResult(value)));
    return numbers;
  }
  View view(const Datum &memref);
  View view(mlir::Value memref) { return view(get(memref)); }
  /// The sizes of a tensor, a vector or a memref.
  Shape sizes(mlir::Value shaped);
  /// The shape of `type`, with `dynamic` for the sizes that it lacks.
  Shape sizes(mlir::ShapedType type, mlir::ValueRange dynamic);

  /// The element at `point`, which must be within bounds.
  const Scalar &at(const Datum &value, Point point);
  void put(Datum &value, Point point, Scalar element);
  /// The same for a tensor or a memref.
  Scalar read(mlir::Value source, Point point);
  /// A tensor or a vector with these elements.
  Datum build(Point shape, function_ref<Scalar(Point)> element);
  Datum splat(Point shape, const Scalar &element);
  /// The value of a constant with the attribute `value`.
  Datum constant(mlir::Attribute value, mlir::Type type);
  /// A value of `type` in which each cell is what `make` gives for its type.
  Datum filled(mlir::Type type, Scalar (*make)(mlir::Type));

  /// What `kernel` gives for `lane`, whatever the states of its inputs.
  Scalar compute(const Kernel &kernel, const Lane &lane);
  /// The same for the kernel of the op `name`. By default `to` is `from`.
  Scalar compute(StringRef name, ArrayRef<Scalar> in, mlir::Type from,
                 mlir::Type to = {});

  Program &program;
  Memory memory{*this};
  /// The global variables that have been used.
  llvm::DenseMap<mlir::Operation *, Datum> globals;
  /// What the program has printed.
  std::string output;
  /// Each number that it has printed, and each call of a function without a
  /// body.
  std::vector<std::string> effects;
  /// Whether one of those had a value that is not exact.
  bool hasOpenEffects = false;
  /// Whether an index has needed more than 32 bits.
  bool hasHugeIndex = false;
  /// Whether the floats at hand may be combined in any order.
  bool mayReorder = false;
  /// Where the innermost structured op of linalg is in its loops.
  Shape loopIndices;
  /// Whether a function without a body is the program's own. One that a pass
  /// brings in, such as `sinf`, has a meaning.
  function_ref<bool(StringRef)> isOwnFunction;
  /// Called with each value as it is computed.
  function_ref<void(mlir::Value, const Datum &)> watch;

private:
  void execute(mlir::Operation *op, const Program::Prepared &prepared);
  Data applyKernel(mlir::Operation *op, const Program::Prepared &prepared);
  void set(mlir::Value value, Datum datum);
  void checkType(const Datum &datum, mlir::Type type);
  /// The position of `point` in the cells; none if it is out of bounds.
  std::optional<size_t> locate(const Datum &value, Point point);

  struct Frame {
    llvm::DenseMap<mlir::Value, Datum *> values;
    std::deque<Datum> storage;
  };
  Frame *frame = nullptr;
  unsigned depth = 0, successor = 0;
  /// What is read in the place of a value once the run has stopped.
  std::deque<Datum> dummies;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERPRET_MACHINE_H
