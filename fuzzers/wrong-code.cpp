// Programs that can be run, and must compute the same after their pipeline.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"wrong-code",
                                    Format::Text,
                                    std::nullopt,
                                    /*passesUnderTest=*/true,
                                    makeProgramMutator,
                                    {"ir"},
                                    /*checksResults=*/true});
