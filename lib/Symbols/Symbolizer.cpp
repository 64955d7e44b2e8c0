#include "mlirfuzz/Symbols/Symbolizer.h"

#include "LazySymbolizer.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/EdgeSources.h"
#include "mlirfuzz/Symbols/Prebuilt.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"

#include <sanitizer/asan_interface.h>

namespace mlirfuzz {

std::string locateAddress(uintptr_t address) {
  char module[4096] = "";
  void *offset = nullptr;
  __sanitizer_get_module_and_offset_for_pc(reinterpret_cast<void *>(address),
                                           module, sizeof(module), &offset);
  return module + ("+0x" + llvm::utohexstr(reinterpret_cast<uintptr_t>(offset),
                                           /*LowerCase=*/true));
}

/// Only this program's own code is known by library.
static std::string libraryAt(StringRef module, uintptr_t address) {
  if (module != programPath())
    return "";
  if (StringRef prebuilt = prebuiltLibraryAt(address); !prebuilt.empty())
    return prebuilt.str();
  static const std::optional<EdgeSources> sources =
      llvm::expectedToOptional(EdgeSources::open(module));
  return sources ? withinRepository(sources->libraryAt(address)).str() : "";
}

static std::optional<llvm::DIInliningInfo> symbolize(StringRef module,
                                                     uint64_t address) {
  // Only this one finds debug information in other files.
  static llvm::symbolize::LLVMSymbolizer general;
  if (module != programPath())
    return llvm::expectedToOptional(
        general.symbolizeInlinedCode(module, {address}));
  static std::optional<LazySymbolizer> own =
      llvm::expectedToOptional(LazySymbolizer::open(module));
  return own ? std::optional(own->framesAt(address)) : std::nullopt;
}

std::vector<Frame> DebugInfoReader::framesAt(StringRef address) {
  auto [module, offsetText] = address.rsplit('+');
  uint64_t offset = 0;
  offsetText.getAsInteger(0, offset);
  std::optional<llvm::DIInliningInfo> info = symbolize(module, offset);
  auto known = [](const std::string &text) {
    return text == llvm::DILineInfo::BadString ? "" : text;
  };
  // System libraries have symbols on only some machines, and are not at fault.
  StringRef library = module.rsplit('/').second;
  bool isSystem = library.starts_with("lib") && !library.starts_with("libMLIR");
  std::vector<Frame> frames;
  for (uint32_t index = 0; info && index < info->getNumberOfFrames(); ++index) {
    const llvm::DILineInfo &line = info->getFrame(index);
    if (isSystem) {
      frames.push_back(Frame::make(known(line.FunctionName), library, 0, 0));
      frames.back().role = Frame::Noise;
      continue;
    }
    // Without line tables, the file is a guess from the symbol table.
    frames.push_back(
        Frame::make(known(line.FunctionName),
                    line.Line || line.StartLine ? known(line.FileName) : "",
                    line.Line, line.StartLine));
    frames.back().library = libraryAt(module, offset);
  }
  return frames;
}

Symbolizer::Symbolizer()
    : sandbox({CrashDetail::Key, /*oneShot=*/false, /*growthLimitMB=*/1000}) {
  // An error in these must show here, where it can be read.
  Frame::loadRules();
}

ArrayRef<Frame> Symbolizer::lookup(StringRef address) {
  auto [entry, isNew] = cache.try_emplace(address);
  if (isNew) {
    auto reply = sandbox.call(120, &DebugInfoReader::framesAt, address);
    if (reply.ending == Ending::Killed)
      exitWithError("the process that reads symbols was killed each time, "
                    "perhaps for lack of memory");
    entry->second = reply.answer.value_or(std::vector<Frame>());
  }
  return entry->second;
}

void explainOwnCrashes() {
  // The sanitizer's own stack for signals is too small to read symbols on.
  static char handlerStack[1 << 21];
  stack_t stack{handlerStack, 0, sizeof(handlerStack)};
  sigaltstack(&stack, nullptr);
  __asan_set_error_report_callback([](const char *) {
    static Stack stack;
    stack.capture(48);
    llvm::errs() << "error: mlirfuzz itself has crashed, at:\n";
    for (uintptr_t address : stack.frames())
      for (const Frame &frame :
           DebugInfoReader().framesAt(locateAddress(address)))
        llvm::errs() << "  " << frame.function << " " << frame.location()
                     << "\n";
  });
}

} // namespace mlirfuzz
