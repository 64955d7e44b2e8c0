#include "HarvestUnits.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

std::vector<OwnedOp> splitModule(Operation *module) {
  std::vector<OwnedOp> units;
  Block &body = module->getRegion(0).front();
  // Values and transform scripts tie top-level ops together.
  bool hasValues =
      llvm::any_of(body, [](Operation &op) { return op.getNumResults(); });
  bool hasScript =
      module
          ->walk([](Operation *op) {
            return op->getName().getDialectNamespace() == "transform"
                       ? WalkResult::interrupt()
                       : WalkResult::advance();
          })
          .wasInterrupted();
  if (hasValues || hasScript)
    units.emplace_back(module->clone());
  if (hasValues)
    return units;
  for (Operation &root : body) {
    if (llvm::all_of(root.getRegions(),
                     [](Region &region) { return region.empty(); }) &&
        isa<FunctionOpInterface>(root))
      continue;
    llvm::SetVector<Operation *> needed;
    needed.insert(&root);
    for (size_t next = 0; next < needed.size(); ++next)
      needed[next]->walk([&](Operation *op) {
        op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
          if (Operation *symbol = SymbolTable::lookupSymbolIn(
                  module, reference.getRootReference()))
            needed.insert(symbol);
        });
      });
    Region &region =
        units.emplace_back(module->cloneWithoutRegions())->getRegion(0);
    OpBuilder builder = OpBuilder::atBlockEnd(&region.emplaceBlock());
    for (Operation &op : body)
      if (needed.contains(&op))
        builder.clone(op);
  }
  return units;
}

OwnedOp asSPIRVModule(ModuleOp unit) {
  auto isSPIRV = [](Operation &op) {
    return isa_and_present<spirv::SPIRVDialect>(op.getDialect());
  };
  auto function = dyn_cast<FunctionOpInterface>(unit.getBody()->back());
  if (!function || llvm::none_of(function.getFunctionBody().getOps(), isSPIRV))
    return nullptr;
  OpBuilder builder(unit.getContext());
  Location location = builder.getUnknownLoc();
  auto module = spirv::ModuleOp::create(builder, location,
                                        spirv::AddressingModel::Logical,
                                        spirv::MemoryModel::GLSL450);
  OwnedOp owner(module);
  builder.setInsertionPointToEnd(module.getBody());
  auto copy = spirv::FuncOp::create(
      builder, location, "f",
      builder.getFunctionType(function.getArgumentTypes(), {}));
  IRMapping mapping;
  function.getFunctionBody().cloneInto(&copy.getBody(), mapping);
  for (Block &block : copy.getBody())
    if (!block.getNumSuccessors()) {
      block.back().erase();
      builder.setInsertionPointToEnd(&block);
      spirv::ReturnOp::create(builder, location);
    }
  return succeeded(verify(module)) ? std::move(owner) : nullptr;
}

} // namespace mlirfuzz
