// What mlirfuzz is to fuzz.

#include "Tally.h"

#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Interpret/Semantics.h"

void mlirfuzz::registerProject(mlir::DialectRegistry &registry) {
  tally::registerAll(registry);

  // What the ops compute, so that wrong code is found too: by a rule, or by a
  // lowering.
  Semantics::get().addKernel("tally.negate", [](const Lane &lane) {
    return Scalar{-lane.integer(0)};
  });
  Semantics::get().addLowering("tally", "-tally-lower-sums");
}
