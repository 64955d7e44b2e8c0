#include "mlirfuzz/Case/CommandLine.h"

#include "mlirfuzz/Case/Flags.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

ToolCall ToolCall::translating(const Translation &translation,
                               ArrayRef<std::string> options) {
  ToolCall call{Translate, {("--" + translation.flag).str()}};
  for (const std::string &option : options)
    if (llvm::is_contained(translation.options,
                           StringRef(option).split('=').first))
      call.arguments.push_back("--" + option);
  return call;
}

std::string quoteFlags(ArrayRef<std::string> flags) {
  std::vector<std::string> words = flags;
  for (std::string &word : words)
    if (size_t equals = word.find('='); equals != std::string::npos)
      word = word.substr(0, equals + 1) + shellQuote(word.substr(equals + 1));
  return llvm::join(words, " ");
}

std::string ToolCall::str(StringRef file) const {
  std::string flags = quoteFlags(arguments);
  std::string opt = shellQuote(llvm::sys::path::filename(stockOptPath()));
  SmallVector<StringRef> words = {opt, file, flags};
  if (tool == Translate)
    words = {"mlir-translate", flags, file};
  llvm::erase(words, "");
  return llvm::join(words, " ");
}

std::string toShell(const CommandLine &calls, StringRef file) {
  std::string text = calls.front().str(file);
  for (const ToolCall &call : llvm::drop_begin(calls))
    text += " | " + call.str();
  return text;
}

std::string programName(StringRef word) {
  // npos + 1 is 0.
  word = word.substr(word.find_last_of("/\\:") + 1);
  if (word.starts_with("$"))
    return replaceAll(word.trim("${}").lower(), "_", "-");
  word.consume_back(".exe");
  StringRef bare = word.rtrim("0123456789.");
  return (bare.size() < word.size() && bare.consume_back("-") ? bare : word)
      .str();
}

std::optional<ToolCall::Tool> toolNamed(StringRef word) {
  if (word.starts_with("-") || word.ends_with(":") || word.contains('='))
    return std::nullopt;
  std::string name = programName(word);
  if (StringRef(name).ends_with("-translate"))
    return ToolCall::Translate;
  // These two are not built on MLIR.
  if (StringRef(name).ends_with("-opt") && name != "spirv-opt" &&
      name != "wasm-opt")
    return ToolCall::Opt;
  return std::nullopt;
}

std::vector<std::string> joinValuesToFlags(ArrayRef<std::string> words) {
  std::vector<std::string> joined;
  bool wantsValue = false;
  for (const std::string &word : words)
    if (std::exchange(wantsValue, false)) {
      joined.back() += "=" + word;
    } else {
      joined.push_back(word);
      wantsValue = StringRef(word).starts_with("-") &&
                   !StringRef(word).contains('=') &&
                   takesValue(StringRef(word).ltrim('-'));
    }
  return joined;
}

} // namespace mlirfuzz
