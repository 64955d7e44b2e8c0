// A WebAssembly module under mutation.

#ifndef MLIRFUZZ_MUTATE_WASM_WASMEDITOR_H
#define MLIRFUZZ_MUTATE_WASM_WASMEDITOR_H

#include "mlirfuzz/Case/WasmModule.h"
#include "mlirfuzz/Mutate/Mutator.h"

namespace mlirfuzz {

/// The instruction that makes a constant of a numeric type.
inline int constantOpcodeOf(int64_t type) {
  return wasm_code::ConstI32 + static_cast<int>(wasm_code::I32 - type);
}

struct WasmEditor {
  WasmModule module;
  Random &random;
  SeedPool &seeds;

  /// Null if the module has no function.
  WasmBody *pickBody() {
    return module.bodies.empty() ? nullptr : &random.pick(module.bodies);
  }
  /// A seed, or else this module.
  WasmModule donor();
  /// Mostly a number type.
  uint8_t pickType();
  /// Mostly of a value that valid modules have.
  WasmAtom makeAtom(char kind);
  WasmItem makeInstruction(uint8_t opcode);
  /// Adds a function type and returns its index.
  int64_t addType(ArrayRef<uint8_t> parameters, ArrayRef<uint8_t> results);
};

using WasmStrategies = ArrayRef<Strategy<WasmEditor>>;
WasmStrategies wasmSectionStrategies();
WasmStrategies wasmCodeStrategies();

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_WASM_WASMEDITOR_H
