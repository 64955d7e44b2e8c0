// Almost valid IR through the verifier, and valid IR through the round trips.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"verifier",
          Format::Text,
          "-verify-roundtrip",
          /*testsPasses=*/false,
          makeAlmostValidIRMutator,
          {"ir", "invalid"}};
}
