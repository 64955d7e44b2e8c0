// Bytecode through the reader, the verifier and the printer.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"bytecode",          Format::Bytecode, "", /*testsPasses=*/false,
          makeBytecodeMutator, {"bytecode"}};
}
