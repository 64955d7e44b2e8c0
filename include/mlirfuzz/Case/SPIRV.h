// SPIR-V binaries as lists of instructions, and their assembly form.

#ifndef MLIRFUZZ_CASE_SPIRV_H
#define MLIRFUZZ_CASE_SPIRV_H

#include "mlirfuzz/Support/LLVM.h"

#include <array>

namespace mlirfuzz {

bool hasSPIRVMagic(StringRef bytes);
/// Leaves out the bytes after the last whole word.
std::vector<uint32_t> toWords(StringRef bytes);
std::string toBytes(ArrayRef<uint32_t> words);

struct SPIRVInstruction {
  uint16_t opcode;
  SmallVector<uint32_t, 6> operands;
};

struct SPIRVModule {
  /// Magic number, version, generator, id bound and schema.
  std::array<uint32_t, 5> header;
  std::vector<SPIRVInstruction> instructions;

  /// Reads as many whole instructions as `bytes` has; none without a header.
  static std::optional<SPIRVModule> decode(StringRef bytes);
  std::string encode() const;

  uint32_t &idBound() { return header[3]; }
};

/// Whether `text` has the look of SPIR-V assembly.
bool isSPIRVAssembly(StringRef text);
Expected<std::string> assembleSPIRV(StringRef text);
Expected<std::string> disassembleSPIRV(StringRef binary);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_SPIRV_H
