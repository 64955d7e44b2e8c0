// Which ops the passes have made of an input.

#ifndef MLIRFUZZ_ENGINE_PASSWATCH_H
#define MLIRFUZZ_ENGINE_PASSWATCH_H

#include "mlirfuzz/Mutate/Reaction.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/MapVector.h"

namespace mlirfuzz {

class PassWatch {
public:
  explicit PassWatch(mlir::Operation *input)
      : before(censusOf(input)), fingerprint(input) {}

  /// See Reaction::made. None unless `output` is worth a further pass.
  OpNames madeIn(mlir::Operation *output) const;

private:
  using Census = llvm::SmallMapVector<mlir::OperationName, unsigned, 16>;
  static Census censusOf(mlir::Operation *root);

  Census before;
  mlir::OperationFingerPrint fingerprint;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_PASSWATCH_H
