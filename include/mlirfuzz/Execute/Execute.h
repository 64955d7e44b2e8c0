// Runs a case as mlir-opt would, and applies the oracles.

#ifndef MLIRFUZZ_EXECUTE_EXECUTE_H
#define MLIRFUZZ_EXECUTE_EXECUTE_H

#include "mlirfuzz/Execute/Outcome.h"
#include "mlirfuzz/Execute/Workspace.h"

namespace mlirfuzz {

struct ExecuteOptions {
  /// Whether the input may come from Workspace::load(), which skips the parser
  /// and the verifier for a body that it has seen.
  bool useCache = false;
  bool print = true;
  /// Called with the valid input, before the first pass.
  function_ref<void(mlir::Operation *)> beforePasses;
  /// Called with the valid output of the last pass.
  function_ref<void(mlir::Operation *)> afterPasses;
};

Outcome execute(Workspace &workspace, const Case &testCase,
                const ExecuteOptions &options = {});

/// Checks that the valid `root` survives being written and read in each form.
std::optional<Violation> checkRoundTrips(Workspace &workspace,
                                         mlir::Operation *root);

/// The op that a diagnostic names at its start; empty if there is none.
StringRef opNamedIn(StringRef message);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_EXECUTE_H
