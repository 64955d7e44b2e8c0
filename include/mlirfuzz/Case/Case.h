// A test case: an input, the passes to run on it, and perhaps a translation.

#ifndef MLIRFUZZ_CASE_CASE_H
#define MLIRFUZZ_CASE_CASE_H

#include "mlirfuzz/Case/Pipeline.h"

namespace mlirfuzz {

struct Case {
  Format format = Format::Text;
  Pipeline pipeline;
  /// The input. For text, all that follows the RUN line.
  std::string body;

  /// Reads a fuzzer's input as it is. Text may start with a RUN line.
  static Expected<Case> decode(StringRef bytes, Format format);
  static Expected<Case> decode(StringRef bytes) {
    return decode(bytes, detectFormat(bytes));
  }

  /// The contents of the case's file. Only text has room for the pipeline.
  std::string encode() const;
  StringRef extension() const { return infoOf(format).extension; }

  /// What runs the case on stock MLIR.
  CommandLine commandLine() const;
  /// The translation, if one call of mlir-translate runs the case; else null.
  const Translation *soleTranslation() const;
  FormatOptions formatOptions() const {
    return {pipeline.formatOptions, !pipeline.has(Pipeline::NoImplicitModule)};
  }

  /// The whole case as one file, as a campaign's queue stores it.
  std::string pack() const;
  static Expected<Case> unpack(StringRef bytes);

  /// Changes with the case, but not with its comments or line endings.
  std::string digest() const;

  void fields(this auto &self, auto visit) {
    visit("format", self.format);
    visit("pipeline", self.pipeline);
    visit("body", self.body);
  }
};

/// Splits text into the command of its leading RUN line, if any, and the rest.
std::pair<StringRef, StringRef> splitRunLine(StringRef text,
                                             Format format = Format::Text);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_CASE_H
