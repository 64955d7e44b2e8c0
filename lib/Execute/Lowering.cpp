#include "mlirfuzz/Execute/Lowering.h"

#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Interpret/Semantics.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

static OwnedOp lower(Workspace &workspace, Operation *root) {
  const Semantics &semantics = Semantics::get();
  llvm::SetVector<StringRef> lowerings;
  root->walk([&](Operation *op) {
    if (StringRef passes =
            semantics.loweringOf(op->getName().getDialectNamespace());
        !passes.empty() && !semantics.find(op->getName()))
      lowerings.insert(passes);
  });
  if (lowerings.empty())
    return nullptr;
  // A wrong fold would be made on both sides, and hide itself. Only the sizes
  // that a lowering asks for while it works are still folded.
  unsigned depth = 0;
  auto withoutFolds = [&](Operation &op, const tracing::Action *pattern,
                          function_ref<void()> run) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    if (pattern || (depth > 1 && semantics.find(op.getName())))
      run();
  };
  llvm::SaveAndRestore<decltype(rewriteHook)> hook(rewriteHook, withoutFolds);
  OwnedOp copy = root->clone();
  for (StringRef passes : lowerings) {
    std::optional<Pipeline> pipeline =
        llvm::expectedToOptional(Pipeline::parse(passes));
    if (!pipeline || errorToBool(PassCatalog::get().check(*pipeline)) ||
        failed(workspace.runPasses(*pipeline, *copy)))
      return nullptr;
  }
  // A lowering leaves behind the constants that it has read.
  copy->walk([](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() && op->use_empty())
      op->erase();
  });
  return copy;
}

Interpretable::Interpretable(Workspace &workspace, Operation *given)
    : lowered(lower(workspace, given)), root(lowered ? *lowered : given) {}

} // namespace mlirfuzz
