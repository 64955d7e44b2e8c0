// What a case asks of MLIR: passes, the flags that change behaviour, and
// perhaps a translation of the result.

#ifndef MLIRFUZZ_CASE_PIPELINE_H
#define MLIRFUZZ_CASE_PIPELINE_H

#include "mlirfuzz/Case/CommandLine.h"
#include "mlirfuzz/Case/Flags.h"
#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

struct PassStep {
  std::string name;
  /// Each is `key` or `key=value`.
  std::vector<std::string> options;
  /// The ops that the pass is nested in, from the root inwards. Empty if the
  /// pass is given as a flag, which nests implicitly.
  std::vector<std::string> nest;

  std::string optionText() const { return llvm::join(options, " "); }
  bool operator==(const PassStep &) const = default;

  void fields(this auto &self, auto visit) {
    visit("name", self.name);
    visit("options", self.options);
    visit("nest", self.nest);
  }
};

struct Pipeline {
  enum Flag : uint8_t {
    AllowUnregistered = 1,
    NoImplicitModule = 2,
    NoVerifyEach = 4,
    PrintGeneric = 8,
    PrintLocations = 16,
    EmitBytecode = 32,
    VerifyRoundTrip = 64,
    LastFlag = VerifyRoundTrip
  };

  /// Either all steps have a nest or none has.
  std::vector<PassStep> steps;
  unsigned flags = 0;
  /// The format that mlir-translate is to write in the end.
  std::optional<Format> translation;
  /// The options of that translation and of the input's import. Each is `key`
  /// or `key=value`.
  std::vector<std::string> formatOptions;
  /// The flags for which isOutputOption() holds, in the same form.
  std::vector<std::string> outputOptions;

  /// Reads what a user gives: the flags of mlir-opt and mlir-translate,
  /// `builtin.module(...)`, or `pass,pass`. File names are dropped. So are the
  /// flags that leaveOutFlag() names and whatever follows a shell operator, but
  /// for the pipes that Case::commandLine() has; these are added to `leftOut`.
  static Expected<Pipeline> parse(StringRef text,
                                  std::vector<LeftOut> &leftOut);
  static Expected<Pipeline> parse(StringRef text) {
    std::vector<LeftOut> leftOut;
    return parse(text, leftOut);
  }
  /// The same for flags that each have their value after a `=`.
  static Expected<Pipeline> fromFlags(ArrayRef<std::string> flags,
                                      std::vector<LeftOut> &leftOut);

  bool has(Flag flag) const { return flags & flag; }
  bool isNested() const { return !steps.empty() && !steps[0].nest.empty(); }

  /// The steps in the syntax of -pass-pipeline.
  std::string textualPipeline() const;
  /// The arguments for mlir-opt.
  std::vector<std::string> arguments() const;
  /// Those and the flags of the translations, for a shell. parse() reads them
  /// back.
  std::string str() const;

  void fields(this auto &self, auto visit) {
    visit("steps", self.steps);
    visit("flags", self.flags);
    visit("translation", self.translation);
    visit("format_options", self.formatOptions);
    visit("output_options", self.outputOptions);
  }
};

/// In JSON a pipeline is its str().
llvm::json::Value toJSON(const Pipeline &pipeline);
bool fromJSON(const llvm::json::Value &value, Pipeline &out,
              llvm::json::Path path);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_PIPELINE_H
