// A test case: an input and what to do with it.

#ifndef MLIRFUZZ_CASE_CASE_H
#define MLIRFUZZ_CASE_CASE_H

#include "mlirfuzz/Case/Pipeline.h"

namespace mlirfuzz {

enum class Format : uint8_t { Text, Bytecode, SPIRV };

/// The format that the first bytes announce.
Format detectFormat(StringRef bytes);

/// The file extension of `format`, with its dot.
StringRef extensionOf(Format format);

struct Case {
  Format format = Format::Text;
  Pipeline pipeline;
  /// The IR. For text, all that follows the RUN line.
  std::string body;

  /// Reads a fuzzer's input as it is. Text may start with a RUN line.
  static Expected<Case> decode(StringRef bytes, Format format);
  static Expected<Case> decode(StringRef bytes) {
    return decode(bytes, detectFormat(bytes));
  }

  /// The contents of the case's file. Only text has room for the pipeline.
  std::string encode() const;

  /// The shell command that runs the case, stored as `file`, on stock MLIR.
  std::string command(StringRef file) const;

  /// The whole case as bytes, for another process of the same program.
  std::string pack() const;
  static Case unpack(StringRef bytes);
};

/// Splits text into the flags of its leading RUN line, if any, and the rest.
std::pair<StringRef, StringRef> splitRunLine(StringRef text);

/// The arguments in a command line that calls an mlir-opt-like program.
std::optional<StringRef> findOptArguments(StringRef command);

/// How commands name the stock tool: "mlir-opt", or a project's own.
std::string optName();

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_CASE_H
