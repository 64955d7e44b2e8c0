#include "mlirfuzz/Internals/PassHelp.h"

#include "mlirfuzz/Support/Process.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSwitch.h"

#include <unistd.h>

namespace mlirfuzz {

static PassOption parseOption(StringRef line) {
  auto [key, type] = llvm::getToken(line.ltrim('-')).first.split('=');
  return {key.str(),
          llvm::StringSwitch<PassOption::Kind>(type)
              .Case("", PassOption::Bool)
              .Cases({"<int>", "<long>"}, PassOption::Integer)
              .Cases({"<uint>", "<ulong>"}, PassOption::Unsigned)
              .Case("<number>", PassOption::Real)
              .Case("<value>", PassOption::Choice)
              .Default(PassOption::String),
          {}};
}

std::vector<PassEntry> parsePassHelp(StringRef help) {
  std::vector<PassEntry> entries;
  constexpr size_t passIndent = 6, optionIndent = 8;
  for (StringRef line : llvm::split(help.split("    Passes:\n").second, '\n')) {
    StringRef text = line.ltrim(' ');
    size_t indent = line.size() - text.size();
    if (indent == passIndent && text.consume_front("--")) {
      StringRef name = llvm::getToken(text).first;
      entries.push_back({name.str(), {}});
    } else if (entries.empty()) {
      continue;
    } else if (indent == optionIndent && text.starts_with("--")) {
      entries.back().options.push_back(parseOption(text));
    } else if (text.consume_front("=") && !entries.back().options.empty()) {
      entries.back().options.back().choices.push_back(
          llvm::getToken(text).first.str());
    } else if (indent == 2 && text.starts_with("-")) {
      break; // The tool's other flags follow.
    }
  }
  return entries;
}

std::string ownPassHelp() {
  // MLIR prints the list for a flag of this class, and only to standard output.
  static mlir::PassPipelineCLParser parser("mlirfuzz-passes", "");
  llvm::cl::Option *option =
      llvm::cl::getRegisteredOptions()["mlirfuzz-passes"];
  Capture capture;
  llvm::outs().flush();
  int saved = dup(STDOUT_FILENO);
  capture.attachTo(STDOUT_FILENO);
  option->printOptionInfo(option->getOptionWidth());
  llvm::outs().flush();
  dup2(saved, STDOUT_FILENO);
  close(saved);
  return capture.take();
}

} // namespace mlirfuzz
