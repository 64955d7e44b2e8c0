// SPIR-V binaries through the deserializer, the verifier and the printer.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"spirv-deserializer",  Format::SPIRV,    "",
          /*testsPasses=*/false, makeSPIRVMutator, {"spirv"}};
}
