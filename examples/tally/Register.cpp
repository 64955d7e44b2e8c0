// What mlirfuzz is to fuzz.

#include "Tally.h"

#include "mlirfuzz/Execute/Project.h"

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  tally::registerAll(registry);
}
