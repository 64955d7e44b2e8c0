// Custom syntax through the parser, the verifier and the round trips.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"parser",
          Format::Text,
          "-verify-roundtrip",
          /*testsPasses=*/false,
          makeTextMutator,
          {"ir", "invalid"}};
}
