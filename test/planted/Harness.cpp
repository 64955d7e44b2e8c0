#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"planted",          Format::Text,
          "-planted",         /*testsPasses=*/true,
          makeValidIRMutator, {}};
}
