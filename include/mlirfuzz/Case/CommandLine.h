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

/// The arguments in a shell command that calls a program like `tool`.
std::optional<StringRef> findArguments(StringRef command, ToolCall::Tool tool);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_COMMANDLINE_H
