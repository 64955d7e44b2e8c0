// Calls of MLIR's stock tools, each of which reads what the one before writes.

#ifndef MLIRFUZZ_CASE_COMMANDLINE_H
#define MLIRFUZZ_CASE_COMMANDLINE_H

#include "mlirfuzz/Case/Format.h"

namespace mlirfuzz {

struct ToolCall {
  enum Tool : uint8_t { Opt, Translate } tool;
  /// Without the input and the output.
  std::vector<std::string> arguments;

  /// The call of mlir-translate for `translation`, with those of `options` that
  /// are its own.
  static ToolCall translating(const Translation &translation,
                              ArrayRef<std::string> options = {});

  /// For a shell. `file` is quoted already; without one, it reads a pipe.
  std::string str(StringRef file = "") const;
};

using CommandLine = std::vector<ToolCall>;

/// For a shell, starting from `file`, which is quoted already.
std::string toShell(const CommandLine &calls, StringRef file);

/// Flags for a shell: only what follows a `=` is quoted.
std::string quoteFlags(ArrayRef<std::string> flags);

/// A program's name without folder, version and `.exe`: `mlir-opt` for
/// `/usr/bin/mlir-opt-19`, and for `$MLIR_OPT`.
std::string programName(StringRef word);

/// The tool that the program in `word` is like, if any.
std::optional<ToolCall::Tool> toolNamed(StringRef word);

/// `words` with `-o=FILE` for `-o FILE`, and so for each flag that
/// takesValue().
std::vector<std::string> joinValuesToFlags(ArrayRef<std::string> words);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_COMMANDLINE_H
