// Finds the command and the IR in a bug report that a person wrote.

#ifndef MLIRFUZZ_CASE_BUGREPORT_H
#define MLIRFUZZ_CASE_BUGREPORT_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct BugReport {
  /// The arguments of the first mlir-opt command that has any.
  std::optional<std::string> arguments;
  /// The blocks that hold IR or SPIR-V assembly.
  std::vector<std::string> inputs;

  /// Reads Markdown, plain text or a patch.
  static BugReport parse(StringRef text);
};

bool isHTML(StringRef text);

/// Turns a page into Markdown, as far as BugReport::parse() needs it.
std::string htmlToMarkdown(StringRef html);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_BUGREPORT_H
