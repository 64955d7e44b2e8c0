// The arguments that a function is tried on.
//
// An argument that is a memref is given by its contents, as if it were a
// tensor.

#ifndef MLIRFUZZ_REFINE_ARGUMENTS_H
#define MLIRFUZZ_REFINE_ARGUMENTS_H

#include "mlirfuzz/Interpret/Datum.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlirfuzz {

/// The public functions of `root` that have a body.
SmallVector<mlir::FunctionOpInterface> entryPointsOf(mlir::Operation *root);

/// Whether arguments of `type` can be made, and such results compared.
bool isObservable(mlir::Type type);

class ArgumentSource {
public:
  /// How many sets there are. The first ones have only small numbers.
  static constexpr unsigned kCount = 256, kSmallCount = 4;

  explicit ArgumentSource(mlir::FunctionOpInterface function);

  /// The same set for the same function and `number`; none if it is too large.
  std::optional<Data> make(unsigned number) const;
  /// The set that a comment in `text` gives: `// Arguments: %n = 3, %m = [1,
  /// 2]`.
  std::optional<Data> read(StringRef text) const;

private:
  SmallVector<mlir::Type> types;
  /// The function's integer constants, next to which its behavior changes.
  SmallVector<int64_t> constants;
};

/// As the comment has it: a number, or a list of all elements.
std::string describe(const Datum &value, mlir::Type type);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REFINE_ARGUMENTS_H
