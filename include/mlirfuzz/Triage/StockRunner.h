// Shows wrong code with mlir-opt and mlir-runner alone, so that nobody need
// trust our interpreter.

#ifndef MLIRFUZZ_TRIAGE_STOCKRUNNER_H
#define MLIRFUZZ_TRIAGE_STOCKRUNNER_H

#include "mlirfuzz/Triage/ExternalTool.h"

namespace mlirfuzz {

/// The test as a file for lit, with the passes of `pipeline`.
std::string renderRunnerTest(const RunnerTest &test, const Pipeline &pipeline);

/// Runs the test with and without the passes, which `tool` runs.
RunnerResult runRunnerTest(const RunnerTest &test, const Pipeline &pipeline,
                           const ExternalTool &tool);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_STOCKRUNNER_H
