// LLVM IR under mutation: as a module, or as text.

#ifndef MLIRFUZZ_MUTATE_LLVM_LLVMEDITOR_H
#define MLIRFUZZ_MUTATE_LLVM_LLVMEDITOR_H

#include "../Text/TextEditor.h"
#include "mlirfuzz/Case/LLVMModule.h"

namespace mlirfuzz {

struct LLVMEditor {
  llvm::Module &module;
  Random &random;
  SeedPool &seeds;
};

/// On instructions, blocks and globals. Most are those of LLVM's FuzzMutate.
ArrayRef<Strategy<LLVMEditor>> llvmModuleStrategies();

/// On what FuzzMutate leaves alone: types, metadata, attributes and keywords.
TextStrategies llvmTextStrategies();

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_LLVM_LLVMEDITOR_H
