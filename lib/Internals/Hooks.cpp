#include "mlirfuzz/Internals/Hooks.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace mlirfuzz {

Hook<Operation> foldHook = [](Operation &, auto call) { return call(); };
Hook<PassManager> passManagerHook = [](PassManager &, auto call) {
  return call();
};

using FoldResults = SmallVectorImpl<OpFoldResult>;
LogicalResult realFold(Operation *, FoldResults &) asm("__real_" MLIRFUZZ_FOLD);
LogicalResult wrapFold(Operation *, FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD);
LogicalResult realFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__real_" MLIRFUZZ_FOLD_OPERANDS);
LogicalResult wrapFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD_OPERANDS);
LogicalResult realRun(PassManager *, Operation *) asm("__real_" MLIRFUZZ_RUN);
LogicalResult wrapRun(PassManager *, Operation *) asm("__wrap_" MLIRFUZZ_RUN);

LogicalResult wrapFold(Operation *op, FoldResults &results) {
  return foldHook(*op, [&] { return realFold(op, results); });
}

LogicalResult wrapFold(Operation *op, ArrayRef<Attribute> operands,
                       FoldResults &results) {
  return foldHook(*op, [&] { return realFold(op, operands, results); });
}

LogicalResult wrapRun(PassManager *manager, Operation *op) {
  return passManagerHook(*manager, [&] { return realRun(manager, op); });
}

} // namespace mlirfuzz
