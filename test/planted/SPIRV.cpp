// A pass for SPIR-V input. Its fault, `spirv`, is a specialization constant.

#include "Planted.h"

#include "mlir/Pass/Pass.h"

using namespace mlir;

static void plantedSpecialization(Operation *op) {
  if (op->getName().getStringRef() == "spirv.SpecConstant")
    assert(planted::isFixed("spirv") && "planted specialization");
}

namespace {
struct SPIRVPass : PassWrapper<SPIRVPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SPIRVPass)
  StringRef getArgument() const override { return "planted-spirv"; }
  void runOnOperation() override {
    getOperation()->walk(plantedSpecialization);
  }
};
} // namespace

static const PassRegistration<SPIRVPass> registration;
