// SPIR-V binaries through the deserializer, the verifier and the printer.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"spirv-deserializer",
                                    Format::SPIRV,
                                    "",
                                    /*passesUnderTest=*/false,
                                    makeSPIRVMutator,
                                    {"spirv"}});
