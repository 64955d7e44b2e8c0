// Custom syntax through the parser, the verifier and the round trips.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"parser",
                                    Format::Text,
                                    "-verify-roundtrip",
                                    /*testsPasses=*/false,
                                    makeTextMutator,
                                    {"ir", "invalid"}});
