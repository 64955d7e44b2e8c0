#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"planted",
                                    Format::Text,
                                    "-planted",
                                    /*testsPasses=*/true,
                                    makeValidIRMutator,
                                    {}});
