// Valid LLVM IR, as text or bitcode, through the importer.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"llvm-import",
                                    Format::LLVMIR,
                                    "",
                                    /*passesUnderTest=*/false,
                                    makeLLVMMutator,
                                    {"llvm"}});
