// What the fuzzer and planted-opt both have.

#include "Planted.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/Passes.h"

#include <cstdlib>

using namespace mlir;

void planted::registerAll(DialectRegistry &registry) {
  registerDialect(registry);
  registry.insert<arith::ArithDialect, func::FuncDialect, math::MathDialect>();
  // On main, `scf` loads `cf`.
  if (!std::getenv("PLANTED_NO_SCF"))
    registry.insert<scf::SCFDialect>();
  // With `cf` the mutators build branches, and soon meet bugs that are not
  // planted. The inliner's extension loads it too.
  if (std::getenv("PLANTED_BRANCHES")) {
    registry.insert<cf::ControlFlowDialect>();
    func::registerInlinerExtension(registry);
    registerPass([] { return createInlinerPass(); });
  }
  registerPass([] { return createCanonicalizerPass(); });
  registerPass([] { return createCSEPass(); });
  registerPass([] { return createSymbolDCEPass(); });
}
