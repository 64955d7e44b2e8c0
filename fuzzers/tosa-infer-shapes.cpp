// Valid IR through TOSA's shape inference.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"tosa-infer-shapes",
                                    Format::Text,
                                    "-tosa-infer-shapes",
                                    /*passesUnderTest=*/true,
                                    makeValidIRMutator,
                                    {"ir"}});
