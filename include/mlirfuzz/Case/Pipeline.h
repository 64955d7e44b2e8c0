// What a case asks of mlir-opt: passes, and the flags that change behaviour.

#ifndef MLIRFUZZ_CASE_PIPELINE_H
#define MLIRFUZZ_CASE_PIPELINE_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct PassStep {
  std::string name;
  /// Each is `key` or `key=value`.
  std::vector<std::string> options;
  /// The ops that the pass is nested in, from the root inwards. Empty if the
  /// pass is given as a flag, which nests implicitly.
  std::vector<std::string> nest;

  std::string optionText() const { return llvm::join(options, " "); }
  bool operator==(const PassStep &other) const {
    return std::tie(name, options, nest) ==
           std::tie(other.name, other.options, other.nest);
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

  /// Reads what a user gives: mlir-opt's flags, `builtin.module(...)`, or
  /// `pass,pass`. Flags that only shape logs and output files are dropped, as
  /// are file names and whatever follows a shell operator.
  static Expected<Pipeline> parse(StringRef text);

  bool has(Flag flag) const { return flags & flag; }
  bool isNested() const { return !steps.empty() && !steps[0].nest.empty(); }

  /// The steps in the syntax of -pass-pipeline.
  std::string textualPipeline() const;
  /// The arguments for mlir-opt.
  std::vector<std::string> arguments() const;
  /// The arguments, quoted for a shell. parse() reads them back.
  std::string str() const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_PIPELINE_H
