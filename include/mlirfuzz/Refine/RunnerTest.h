// A program with a `main` that calls it, for MLIR's own mlir-runner.

#ifndef MLIRFUZZ_REFINE_RUNNERTEST_H
#define MLIRFUZZ_REFINE_RUNNERTEST_H

#include "mlirfuzz/Fault/RunnerTest.h"
#include "mlirfuzz/Refine/Checker.h"

namespace mlirfuzz {

/// Calls the witness's function in `module`, and prints the number that
/// differs, or with `printsAll` each one that is exact.
RunnerTest writeRunnerTest(mlir::Operation *module, const Witness &witness,
                           bool printsAll);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REFINE_RUNNERTEST_H
