#include "mlirfuzz/Case/CommandLine.h"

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

std::optional<StringRef> findArguments(StringRef command, ToolCall::Tool tool) {
  for (StringRef rest = command; !rest.empty();) {
    auto [word, after] = llvm::getToken(rest, " \t`");
    StringRef program = word.rsplit('/').second;
    program = program.empty() ? word : program;
    program.consume_back(".exe");
    // Distributions add the version: mlir-opt-19.
    if (!program.starts_with("-") &&
        program.rtrim("0123456789")
            .rtrim('-')
            .ends_with(tool == ToolCall::Opt ? "-opt" : "-translate"))
      return after;
    rest = after;
  }
  return std::nullopt;
}

} // namespace mlirfuzz
