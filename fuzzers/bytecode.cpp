// Bytecode through the reader, the verifier and the printer.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"bytecode",
                                    Format::Bytecode,
                                    "",
                                    /*passesUnderTest=*/false,
                                    makeBytecodeMutator,
                                    {"bytecode"}});
