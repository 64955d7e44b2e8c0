#include "mlirfuzz/Case/TransformScript.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

namespace mlirfuzz {

bool runsScript(const Pipeline &pipeline) {
  return llvm::any_of(pipeline.steps, [](const PassStep &step) {
    return step.name == kScriptPass;
  });
}

bool isScriptOp(OperationName name) {
  return name.getDialectNamespace() == "transform";
}

bool isScript(Operation &op) {
  auto module = dyn_cast<ModuleOp>(op);
  return module ? !module.getBody()->empty() &&
                      llvm::all_of(*module.getBody(), isScript)
                : isScriptOp(op.getName());
}

bool hasScript(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return WalkResult(failure(isScriptOp(op->getName())));
      })
      .wasInterrupted();
}

ModuleOp copyScript(ModuleOp donor, ModuleOp module) {
  Operation *entry = nullptr;
  donor.walk([&](ModuleOp inner) {
    entry = entry ? entry : inner.lookupSymbol("__transform_main");
  });
  if (!entry)
    return nullptr;

  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == module || !isScript(*op) || !op->use_empty())
      return WalkResult::advance();
    op->erase();
    return WalkResult::skip();
  });

  auto builder = OpBuilder::atBlockEnd(module.getBody());
  ModuleOp copy = ModuleOp::create(builder, builder.getUnknownLoc());
  copy->setAttr("transform.with_named_sequence", builder.getUnitAttr());
  builder.setInsertionPointToEnd(copy.getBody());
  for (Operation &op : *entry->getBlock())
    if (isScript(op) && op.hasAttr("sym_name"))
      builder.clone(op);
  return copy;
}

} // namespace mlirfuzz
