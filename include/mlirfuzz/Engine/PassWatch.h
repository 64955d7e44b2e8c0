// What the passes do with an input, as far as edges do not show it. This also
// sees into code that is not instrumented.

#ifndef MLIRFUZZ_ENGINE_PASSWATCH_H
#define MLIRFUZZ_ENGINE_PASSWATCH_H

#include "mlirfuzz/Engine/Runner.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/MapVector.h"

namespace mlirfuzz {

/// Watches from its making until its end, and writes into a RunResult.
class PassWatch {
public:
  PassWatch(mlir::Operation *input, RunResult &result);
  PassWatch(const PassWatch &) = delete;
  ~PassWatch();

  /// Returns whether `output` is worth a further pass.
  bool compareWith(mlir::Operation *output);

  /// Notes a pattern that is about to be tried on `op`.
  void operator()(mlir::Operation &op, const mlir::tracing::Action &action);

private:
  using Census = llvm::SmallMapVector<mlir::OperationName, unsigned, 16>;
  static Census censusOf(mlir::Operation *root);

  RunResult &result;
  Census before;
  mlir::OperationFingerPrint fingerprint;
  llvm::SmallDenseSet<uint32_t, 64> seen;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_PASSWATCH_H
