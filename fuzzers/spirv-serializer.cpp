// Valid IR through mlir-translate's -serialize-spirv.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"spirv-serializer",
                                    Format::Text,
                                    "-no-implicit-module -serialize-spirv",
                                    /*passesUnderTest=*/true,
                                    makeExportMutator<Format::SPIRV>,
                                    {"spirv-serializer"}});
