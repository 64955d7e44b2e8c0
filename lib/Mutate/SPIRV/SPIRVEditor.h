// A SPIR-V module under mutation. Its header and word counts are always sound.

#ifndef MLIRFUZZ_LIB_MUTATE_SPIRV_SPIRVEDITOR_H
#define MLIRFUZZ_LIB_MUTATE_SPIRV_SPIRVEDITOR_H

#include "mlirfuzz/Case/SPIRVGrammar.h"
#include "mlirfuzz/Mutate/Mutator.h"

#include "spirv/unified1/spirv.hpp"

namespace mlirfuzz {

struct SPIRVEditor {
  using Kind = SPIRVGrammar::Kind;

  SPIRVModule module;
  Random &random;
  SeedPool &seeds;
  const SPIRVGrammar &grammar;

  std::vector<SPIRVInstruction> &code() { return module.instructions; }
  uint32_t newId() { return module.idBound()++; }

  /// The index of an instruction that suits, if there is one. Those that few
  /// seeds have are preferred.
  std::optional<size_t>
  pick(function_ref<bool(const SPIRVInstruction &)> suits);
  std::optional<size_t> pickAny() {
    return pick([](auto &) { return true; });
  }
  std::optional<size_t> pickOpcode(ArrayRef<spv::Op> opcodes);
  /// The id that `instruction` defines; 0 if none.
  uint32_t resultOf(const SPIRVInstruction &instruction) const;
  /// The result of an instruction that suits; a new id if there is none.
  uint32_t pickId(function_ref<bool(const SPIRVInstruction &)> suits);
  /// An id that need not be defined, nor even be below the bound.
  uint32_t anyId();
  uint32_t pickType();
  uint32_t pickValue();
  bool isInCategory(const SPIRVInstruction &instruction,
                    StringRef category) const;

  /// Appends the words of one operand of `kind`.
  void makeOperand(const Kind &kind, SmallVectorImpl<uint32_t> &words);
  SPIRVInstruction makeInstruction(uint16_t opcode);
  void insert(size_t index, spv::Op opcode, ArrayRef<uint32_t> operands);
};

ArrayRef<Strategy<SPIRVEditor>> spirvInstructionStrategies();
ArrayRef<Strategy<SPIRVEditor>> spirvControlFlowStrategies();

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_MUTATE_SPIRV_SPIRVEDITOR_H
