// Registers all that upstream's mlir-opt has.

#include "mlirfuzz/Execute/Project.h"

// The list of test passes is a static function of that tool.
#define main upstreamMain // NOLINT(readability-identifier-naming)
#include <mlir-opt.cpp>   // NOLINT(bugprone-suspicious-include)
#undef main

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  registerAllPasses();
  registerTestPasses();
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  ::test::registerIrdlTestDialect(registry);
  ::test::registerTestDialect(registry);
  ::test::registerTestDynDialect(registry);
  ::test::registerTestTilingInterfaceTransformDialectExtension(registry);
  ::test::registerTestTransformDialectExtension(registry);
  ::test::registerTestTransformsTransformDialectExtension(registry);
}
