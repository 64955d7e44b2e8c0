#include "mlirfuzz/Case/LitTest.h"

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

std::optional<std::string> argumentsOfCommand(StringRef command) {
  std::optional<std::string> all;
  for (StringRef part : llvm::split(command, " | ")) {
    std::optional<StringRef> arguments = findArguments(part, ToolCall::Opt);
    if (!arguments && !all)
      continue;
    if (!arguments && findArguments(part, ToolCall::Translate))
      *all += " | " + part.str();
    // One command line cannot hold both kinds of pipeline.
    if (!arguments || (all && (StringRef(*all).contains("-pass-pipeline") ||
                               arguments->contains("-pass-pipeline"))))
      break;
    all = all.value_or("%s") + " " + arguments->trim().str();
  }
  return all;
}

/// The pipeline in the `mlir_reproducer` resource, as mlir-opt's arguments.
static std::optional<std::string> reproducerArguments(StringRef text) {
  StringRef resource = text.rsplit(kReproducerResource).second;
  StringRef pipeline = resource.split("pipeline:").second.ltrim();
  if (!pipeline.consume_front("\""))
    return std::nullopt;
  return "-pass-pipeline=" +
         shellQuote(replaceAll(pipeline.split('"').first, "\\22", "\"")) +
         (resource.contains("verify_each: false") ? " -verify-each=0" : "");
}

LitTest LitTest::parse(StringRef text) {
  LitTest test;
  auto addCommand = [&](std::optional<std::string> arguments) {
    if (arguments && !llvm::is_contained(test.commands, *arguments))
      test.commands.push_back(std::move(*arguments));
  };
  std::optional<std::string> reproducer = reproducerArguments(text);
  std::string command;
  const char *chunkStart = text.begin();
  bool splits = false;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef comment = line.trim();
    if (!comment.consume_front("//"))
      continue;
    comment = comment.ltrim();
    if (comment == "-----") {
      test.chunks.emplace_back(chunkStart, line.begin() - chunkStart);
      chunkStart = line.end();
    } else if (comment.consume_front("configuration:")) {
      addCommand(comment.str());
    } else if (comment.consume_front("RUN:")) {
      bool continues = comment.consume_back("\\");
      command += comment;
      if (continues)
        continue;
      splits |= StringRef(command).contains("-split-input-file");
      // Substitutions that the test defines for itself are not expanded.
      if (!reproducer && !StringRef(command).contains("%{"))
        addCommand(argumentsOfCommand(command));
      command.clear();
    }
  }
  addCommand(reproducer);
  test.chunks.emplace_back(chunkStart, text.end() - chunkStart);
  if (!splits && !test.commands.empty())
    test.chunks = {text};
  return test;
}

} // namespace mlirfuzz
