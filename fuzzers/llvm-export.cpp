// Valid IR through mlir-translate's -mlir-to-llvmir.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"llvm-export",
                                    Format::Text,
                                    "-mlir-to-llvmir",
                                    /*passesUnderTest=*/true,
                                    makeExportMutator<Format::LLVMIR>,
                                    {"llvm-export"}});
