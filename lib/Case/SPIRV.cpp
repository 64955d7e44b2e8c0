#include "mlirfuzz/Case/SPIRV.h"

// The C interface links with any C++ library.
#include "spirv-tools/libspirv.h"

namespace mlirfuzz {

bool hasSPIRVMagic(StringRef bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") ||
         bytes.starts_with("\x07\x23\x02\x03");
}

std::vector<uint32_t> toWords(StringRef bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  std::copy_n(bytes.begin(), words.size() * 4,
              reinterpret_cast<char *>(words.data()));
  return words;
}

std::string toBytes(ArrayRef<uint32_t> words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * 4};
}

std::optional<SPIRVModule> SPIRVModule::decode(StringRef bytes) {
  SPIRVModule module;
  if (bytes.size() / 4 < module.header.size() || !hasSPIRVMagic(bytes))
    return std::nullopt;
  std::vector<uint32_t> words = toWords(bytes);
  std::copy_n(words.begin(), module.header.size(), module.header.begin());
  ArrayRef<uint32_t> rest = ArrayRef(words).drop_front(module.header.size());
  while (!rest.empty()) {
    size_t count = rest[0] >> 16;
    if (count == 0 || count > rest.size())
      break;
    module.instructions.push_back(
        {static_cast<uint16_t>(rest[0]),
         llvm::to_vector<6>(rest.slice(1, count - 1))});
    rest = rest.drop_front(count);
  }
  return module;
}

std::string SPIRVModule::encode() const {
  std::vector<uint32_t> words(header.begin(), header.end());
  for (const SPIRVInstruction &instruction : instructions) {
    words.push_back((instruction.operands.size() + 1) << 16 |
                    instruction.opcode);
    llvm::append_range(words, instruction.operands);
  }
  return toBytes(words);
}

bool isSPIRVAssembly(StringRef text) {
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (!line.empty() && !line.starts_with(";"))
      return line.starts_with("OpCapability") ||
             line.starts_with("OpMemoryModel");
  }
  return false;
}

/// Calls `action` on SPIRV-Tools and turns its complaint into an error.
static Error
withTools(spv_target_env version,
          function_ref<spv_result_t(spv_context, spv_diagnostic *)> action) {
  spv_context context = spvContextCreate(version);
  spv_diagnostic diagnostic = nullptr;
  bool failed = action(context, &diagnostic) != SPV_SUCCESS;
  std::string problem =
      diagnostic ? ("SPIR-V line " + Twine(diagnostic->position.line + 1) +
                    ": " + diagnostic->error)
                       .str()
                 : "invalid SPIR-V";
  spvDiagnosticDestroy(diagnostic);
  spvContextDestroy(context);
  return failed ? createStringError(problem) : Error::success();
}

Expected<std::string> assembleSPIRV(StringRef text) {
  spv_binary binary = nullptr;
  // Older releases of MLIR refuse version 1.6.
  if (Error error = withTools(SPV_ENV_UNIVERSAL_1_5, [&](auto context,
                                                         auto problem) {
        return spvTextToBinaryWithOptions(
            context, text.data(), text.size(),
            SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary, problem);
      }))
    return error;
  std::string bytes = toBytes({binary->code, binary->code + binary->wordCount});
  spvBinaryDestroy(binary);
  return bytes;
}

Expected<std::string> disassembleSPIRV(StringRef binary) {
  std::vector<uint32_t> words = toWords(binary);
  spv_text text = nullptr;
  if (Error error =
          withTools(SPV_ENV_UNIVERSAL_1_6, [&](auto context, auto problem) {
            return spvBinaryToText(context, words.data(), words.size(),
                                   SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &text,
                                   problem);
          }))
    return error;
  std::string assembly(text->str, text->length);
  spvTextDestroy(text);
  return assembly;
}

} // namespace mlirfuzz
