// Almost valid IR through the verifier, and valid IR through the round trips.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"verifier",
                                    Format::Text,
                                    "-verify-roundtrip",
                                    /*passesUnderTest=*/false,
                                    makeAlmostValidIRMutator,
                                    {"ir", "invalid"}});
