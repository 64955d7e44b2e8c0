// Valid IR through TOSA's shape inference.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"tosa-infer-shapes",  Format::Text,       "-tosa-infer-shapes",
          /*testsPasses=*/true, makeValidIRMutator, {"ir"}};
}
