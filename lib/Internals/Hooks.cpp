#include "mlirfuzz/Internals/Hooks.h"

#include "mlir/IR/Operation.h"
#include "mlir/Pass/PassOptions.h"

using namespace mlir;

namespace mlirfuzz {

Hook<Operation> foldHook = [](Operation &, auto call) { return call(); };
Hook<llvm::cl::SubCommand> passOptionsHook = [](llvm::cl::SubCommand &,
                                                auto call) { return call(); };

using FoldResults = SmallVectorImpl<OpFoldResult>;
LogicalResult realFold(Operation *, FoldResults &) asm("__real_" MLIRFUZZ_FOLD);
LogicalResult wrapFold(Operation *, FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD);
LogicalResult realFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__real_" MLIRFUZZ_FOLD_OPERANDS);
LogicalResult wrapFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD_OPERANDS);
using Options = mlir::detail::PassOptions;
LogicalResult realParse(Options *, StringRef,
                        raw_ostream &) asm("__real_" MLIRFUZZ_OPTIONS);
LogicalResult wrapParse(Options *, StringRef,
                        raw_ostream &) asm("__wrap_" MLIRFUZZ_OPTIONS);

LogicalResult wrapFold(Operation *op, FoldResults &results) {
  return foldHook(*op, [&] { return realFold(op, results); });
}

LogicalResult wrapFold(Operation *op, ArrayRef<Attribute> operands,
                       FoldResults &results) {
  return foldHook(*op, [&] { return realFold(op, operands, results); });
}

LogicalResult wrapParse(Options *options, StringRef text, raw_ostream &errors) {
  // Only a cast in C's style reaches a protected base.
  return passOptionsHook(*(llvm::cl::SubCommand *)options,
                         [&] { return realParse(options, text, errors); });
}

} // namespace mlirfuzz
