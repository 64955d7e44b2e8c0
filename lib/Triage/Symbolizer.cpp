#include "mlirfuzz/Triage/Symbolizer.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"

namespace mlirfuzz {

/// Answers with one line a frame: name, file, line and first line.
static std::string symbolize(StringRef address) {
  static llvm::symbolize::LLVMSymbolizer symbolizer;
  auto [module, offsetText] = address.rsplit('+');
  uint64_t offset = 0;
  offsetText.getAsInteger(0, offset);
  auto info = llvm::expectedToOptional(
      symbolizer.symbolizeInlinedCode(module, {offset}));
  auto known = [](const std::string &text) {
    return text == llvm::DILineInfo::BadString ? "" : text;
  };
  std::string answer;
  for (uint32_t index = 0; info && index < info->getNumberOfFrames(); ++index) {
    const llvm::DILineInfo &frame = info->getFrame(index);
    // Without line tables, the file is a guess from the symbol table.
    answer += llvm::join_items(
                  "\t", known(frame.FunctionName),
                  frame.Line || frame.StartLine ? known(frame.FileName) : "",
                  llvm::utostr(frame.Line), llvm::utostr(frame.StartLine)) +
              "\n";
  }
  return answer;
}

static Sandbox::Service symbolizerService() {
  Sandbox::Service service;
  service.handle = symbolize;
  service.growthLimitMB = 1000;
  return service;
}

Symbolizer::Symbolizer() : sandbox(symbolizerService()) {}

ArrayRef<Frame> Symbolizer::lookup(StringRef address) {
  auto [entry, isNew] = cache.try_emplace(address);
  if (!isNew)
    return entry->second;
  // System libraries have symbols on only some machines, and are not at fault.
  StringRef module = address.rsplit('+').first.rsplit('/').second;
  bool isSystem = module.starts_with("lib") && !module.starts_with("libMLIR");
  std::string answer = sandbox.call(address, 120).answer.value_or("");
  for (StringRef line : llvm::split(answer, '\n')) {
    SmallVector<StringRef> fields;
    line.split(fields, '\t');
    unsigned number = 0, first = 0;
    if (fields.size() != 4 || fields[2].getAsInteger(10, number) ||
        fields[3].getAsInteger(10, first))
      continue;
    Frame &frame = entry->second.emplace_back(
        isSystem ? Frame::make(fields[0], module, 0, 0)
                 : Frame::make(fields[0], fields[1], number, first));
    if (isSystem)
      frame.role = Frame::Noise;
  }
  return entry->second;
}

} // namespace mlirfuzz
