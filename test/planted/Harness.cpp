#include "Planted.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/Project.h"

using namespace mlirfuzz;

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  planted::registerAll(registry);
}

static const RegisterTarget target({"planted",
                                    Format::Text,
                                    "-planted",
                                    /*testsPasses=*/true,
                                    makeValidIRMutator,
                                    {}});
