// LLVM IR, read and written by LLVM alone.

#ifndef MLIRFUZZ_CASE_LLVMMODULE_H
#define MLIRFUZZ_CASE_LLVMMODULE_H

#include "mlirfuzz/Case/Chooser.h"
#include "mlirfuzz/Support/LLVM.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace mlirfuzz {

/// A context in which an error does not end the process.
struct QuietLLVMContext : llvm::LLVMContext {
  QuietLLVMContext();
};

/// Reads text or bitcode, and fails unless LLVM's verifier accepts it.
Expected<std::unique_ptr<llvm::Module>>
readLLVMModule(StringRef bytes, llvm::LLVMContext &context);

/// What LLVM's verifier objects to; empty if nothing.
std::string flawOf(const llvm::Module &module);

std::string printLLVMModule(const llvm::Module &module);
std::string printWithoutComments(const llvm::Module &module);
std::string writeBitcode(const llvm::Module &module);

/// A module for each function that `module` defines, with what that refers to.
std::vector<std::unique_ptr<llvm::Module>>
splitLLVMModule(const llvm::Module &module);

// Reductions of a valid module. Like all, they may make it invalid.

void eraseLLVMGlobals(llvm::Module &, Chooser &);
void eraseLLVMInstructions(llvm::Module &, Chooser &);
void eraseLLVMBranches(llvm::Module &, Chooser &);
void eraseLLVMMetadata(llvm::Module &, Chooser &);
void eraseLLVMAttributes(llvm::Module &, Chooser &);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_LLVMMODULE_H
