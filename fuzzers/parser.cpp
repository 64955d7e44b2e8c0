// Custom syntax through the parser, the verifier and the round trips.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"parser",
                                    Format::Text,
                                    "-verify-roundtrip",
                                    /*passesUnderTest=*/false,
                                    makeTextMutator,
                                    {"ir", "invalid"}});
