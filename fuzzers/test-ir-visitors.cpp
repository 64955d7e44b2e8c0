// Valid IR through the pass that walks and erases it in every order.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"test-ir-visitors",
                                    Format::Text,
                                    "-test-ir-visitors",
                                    /*passesUnderTest=*/true,
                                    makeValidIRMutator,
                                    {"ir"}});
