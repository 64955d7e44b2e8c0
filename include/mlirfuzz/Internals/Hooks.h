// Calls inside MLIR that it has no hook for. The linker sends them here
// (--wrap), by the mangled names in lib/CMakeLists.txt.

#ifndef MLIRFUZZ_INTERNALS_HOOKS_H
#define MLIRFUZZ_INTERNALS_HOOKS_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/LogicalResult.h"

namespace llvm::cl {
class SubCommand;
} // namespace llvm::cl
namespace mlir {
class Operation;
} // namespace mlir

namespace mlirfuzz {

/// A hook runs in the place of MLIR's function, which it gets as `call`.
template <typename Subject>
using Hook = llvm::LogicalResult (*)(Subject &,
                                     function_ref<llvm::LogicalResult()> call);

/// For Operation::fold().
extern Hook<mlir::Operation> foldHook;
/// For reading the options of a pass or of a registered pipeline from text.
extern Hook<llvm::cl::SubCommand> passOptionsHook;

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_HOOKS_H
