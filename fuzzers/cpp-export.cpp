// Valid IR through mlir-translate's -mlir-to-cpp.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"cpp-export",
                                    Format::Text,
                                    "-mlir-to-cpp",
                                    /*passesUnderTest=*/true,
                                    makeExportMutator<Format::Cpp>,
                                    {"cpp-export"}});
