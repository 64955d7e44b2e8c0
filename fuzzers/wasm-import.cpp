// WebAssembly binaries, through the importer.

#include "mlirfuzz/Engine/Target.h"

using namespace mlirfuzz;

static const RegisterTarget target({"wasm-import",
                                    Format::Wasm,
                                    "",
                                    /*passesUnderTest=*/false,
                                    makeWasmMutator,
                                    {"wasm"}});
