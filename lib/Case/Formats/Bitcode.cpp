// LLVM IR as bitcode. MLIR imports it as it does the text.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/LLVMModule.h"

#include "llvm/Bitcode/BitcodeReader.h"

namespace mlirfuzz {

static Expected<std::string> disassemble(StringRef bytes) {
  QuietLLVMContext context;
  auto module = readLLVMModule(bytes, context);
  return module ? Expected<std::string>(printLLVMModule(**module))
                : module.takeError();
}

FormatInfo describeBitcode() {
  FormatInfo text = describeLLVMIR(), info{"bitcode", ".bc"};
  info.detect = [](StringRef bytes) {
    return bytes.size() >= 4 &&
           llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end());
  };
  info.read = text.read;
  info.validate = text.validate;
  info.validatesFirst = true;
  info.importing = text.importing;
  info.dictionary = text.dictionary;
  info.toText = disassemble;
  return info;
}

} // namespace mlirfuzz
