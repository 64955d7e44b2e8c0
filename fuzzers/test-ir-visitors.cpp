// Valid IR through the pass that walks and erases it in every order.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"test-ir-visitors",   Format::Text,       "-test-ir-visitors",
          /*testsPasses=*/true, makeValidIRMutator, {"ir"}};
}
