// Registers what fir-opt has, without its test passes.

#include "mlirfuzz/Execute/Project.h"

#include "flang/Optimizer/CodeGen/CodeGen.h"
#include "flang/Optimizer/HLFIR/Passes.h"
#include "flang/Optimizer/OpenACC/Passes.h"
#include "flang/Optimizer/OpenMP/Passes.h"
#include "flang/Optimizer/Support/InitFIR.h"
#include "flang/Optimizer/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  fir::support::registerDialects(registry);
  fir::support::addFIRExtensions(registry);
  registry.insert<mlir::memref::MemRefDialect>();

  fir::acc::registerFIROpenACCPasses();
  fir::registerOptCodeGenPasses();
  fir::registerOptTransformPasses();
  fir::support::registerMLIRPassesForFortranTools();
  flangomp::registerFlangOpenMPPasses();
  hlfir::registerHLFIRPasses();
}
