// The types, shapes and values that an input gives its ops. Edges do not show
// these, and yet a line that is right for i32 may be wrong for index.

#ifndef MLIRFUZZ_ENGINE_TRAITS_H
#define MLIRFUZZ_ENGINE_TRAITS_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace mlirfuzz {

/// A hash for each coarse fact about the `ops` under `root`, such as "operand 1
/// of scf.for is the constant 0". If `ops` is empty, about all ops
/// without regard to their names.
std::vector<uint64_t> traitsOf(mlir::Operation *root,
                               ArrayRef<std::string> ops);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_TRAITS_H
