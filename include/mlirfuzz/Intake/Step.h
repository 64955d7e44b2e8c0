// One call of mlir-opt or mlir-translate, as a user has written it.

#ifndef MLIRFUZZ_INTAKE_STEP_H
#define MLIRFUZZ_INTAKE_STEP_H

#include "mlirfuzz/Case/Case.h"

namespace mlirfuzz {

struct Step {
  /// What it reads. The input decides between formats that share a reader.
  Format format = Format::Text;
  Pipeline pipeline;
  std::vector<LeftOut> leftOut;

  /// The case in which the step reads `bytes`, which may be assembly.
  Expected<Case> on(StringRef bytes) const;
};

/// What the words of a call say.
struct Call {
  /// One, or two for a translation there and back.
  std::vector<Step> steps;
  /// Why there are no steps.
  std::string problem;
  /// The files that it names; empty for standard input and output.
  std::string input, output;
  /// Where it splits its input; empty if it does not.
  std::string splitMarker;
};

/// Reads the `arguments` of a program like `tool`.
Call readCall(ToolCall::Tool tool, ArrayRef<std::string> arguments);

/// The pipeline of `first` with the passes of the calls of mlir-opt that follow
/// it, as far as one command line can hold them.
Pipeline joinPasses(Pipeline first, ArrayRef<Step> later);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_STEP_H
