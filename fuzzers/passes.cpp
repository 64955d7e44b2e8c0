// Valid IR through the pipeline on its RUN line. Both are mutated.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"passes",
                                    Format::Text,
                                    std::nullopt,
                                    /*passesUnderTest=*/true,
                                    makeIRAndPipelineMutator,
                                    {"ir"}});
