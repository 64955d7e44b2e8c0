// Calls inside MLIR that it has no hook for. The linker sends them here
// (--wrap), by the mangled names in lib/CMakeLists.txt.

#ifndef MLIRFUZZ_INTERNALS_HOOKS_H
#define MLIRFUZZ_INTERNALS_HOOKS_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/LogicalResult.h"

namespace mlir {
class Operation;
class PassManager;
} // namespace mlir

namespace mlirfuzz {

/// A hook runs in the place of MLIR's function, which it gets as `call`.
template <typename Subject>
using Hook = llvm::LogicalResult (*)(Subject &,
                                     function_ref<llvm::LogicalResult()> call);

/// For Operation::fold().
extern Hook<mlir::Operation> foldHook;
/// For PassManager::run().
extern Hook<mlir::PassManager> passManagerHook;

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_HOOKS_H
