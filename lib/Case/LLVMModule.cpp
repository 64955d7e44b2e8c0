#include "mlirfuzz/Case/LLVMModule.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace mlirfuzz {

QuietLLVMContext::QuietLLVMContext() {
  setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo *, void *) {});
}

std::string flawOf(const llvm::Module &module) {
  std::string flaw;
  llvm::raw_string_ostream os(flaw);
  llvm::verifyModule(module, &os);
  return flaw;
}

Expected<std::unique_ptr<llvm::Module>>
readLLVMModule(StringRef bytes, llvm::LLVMContext &context) {
  // LLVM's lexer needs the NUL that ends an owned copy.
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(bytes, "");
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module =
      llvm::parseIR(*buffer, problem, context);
  if (!module)
    return createStringError("LLVM cannot read it: " + problem.getMessage());
  if (std::string flaw = flawOf(*module); !flaw.empty())
    return createStringError("LLVM's verifier rejects it: " + flaw);
  return module;
}

std::string printLLVMModule(const llvm::Module &module) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

std::string printWithoutComments(const llvm::Module &module) {
  std::string printed = printLLVMModule(module), text;
  for (StringRef line : llvm::split(printed, '\n')) {
    // A quote inside a string is printed as an escape.
    bool inString = false;
    line = line.take_until(
                   [&](char c) { return !(inString ^= c == '"') && c == ';'; })
               .rtrim();
    if (!line.empty() && line != "source_filename = \"LLVMDialectModule\"")
      text += (line + "\n").str();
  }
  return text;
}

std::vector<std::unique_ptr<llvm::Module>>
splitLLVMModule(const llvm::Module &module) {
  std::vector<std::unique_ptr<llvm::Module>> parts;
  for (const llvm::Function &function : module) {
    if (function.empty())
      continue;
    llvm::ValueToValueMapTy map;
    llvm::Module &part = *parts.emplace_back(
        llvm::CloneModule(module, map, [&](const llvm::GlobalValue *global) {
          return global == &function || llvm::isa<llvm::GlobalVariable>(global);
        }));
    for (llvm::GlobalValue *global :
         llvm::to_vector(llvm::make_pointer_range(part.global_values())))
      if (global->use_empty() && global != map[&function])
        global->eraseFromParent();
  }
  return parts;
}

std::string writeBitcode(const llvm::Module &module) {
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  llvm::WriteBitcodeToFile(module, os);
  return bytes;
}

} // namespace mlirfuzz
