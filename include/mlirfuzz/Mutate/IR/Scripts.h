// Pairs the transform script of one seed with the ops of another. Much of MLIR,
// such as tiling and most lowerings of vectors, has no pass of its own.

#ifndef MLIRFUZZ_MUTATE_IR_SCRIPTS_H
#define MLIRFUZZ_MUTATE_IR_SCRIPTS_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

class Scripts {
public:
  explicit Scripts(MutationContext &context);

  /// A seed whose script works on `op`, or on an op of its dialect; null if
  /// there is none.
  const Seed *pickFor(mlir::OperationName op, Random &random);

  /// Gives the module the script of `seed`, and makes that look for ops that
  /// the module has, above all for `subject`. Returns whether the result is
  /// valid.
  bool lend(const Seed &seed, mlir::OperationName subject, Editor &editor);

private:
  MutationContext &context;
  llvm::DenseMap<mlir::OperationName, std::vector<const Seed *>> byOp;
  llvm::StringMap<std::vector<const Seed *>> byDialect;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_SCRIPTS_H
