// Runs a case as MLIR's tools would, and applies the oracles.

#ifndef MLIRFUZZ_EXECUTE_EXECUTE_H
#define MLIRFUZZ_EXECUTE_EXECUTE_H

#include "mlirfuzz/Execute/ResultCheck.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Fault/Fault.h"

namespace mlirfuzz {

struct ExecuteOptions {
  /// Valid IR, of which a copy is taken in the place of reading the body.
  mlir::Operation *input = nullptr;
  bool print = true;
  /// Called with the valid input, before the first pass.
  function_ref<void(mlir::Operation *)> beforePasses;
  /// Called with the valid output of the last pass.
  function_ref<void(mlir::Operation *)> afterPasses;
  /// Whether to return what the stock tools would write.
  bool keepOutput = false;
  Scrutiny scrutiny = Scrutiny::None;
  /// What another tool has made of the input. It is checked in the place of
  /// what our passes make.
  std::optional<StringRef> foreignOutput;
};

/// How running a case ended, when it did not crash.
struct Outcome {
  /// The stage that ended the run: Done, or the one that gave `error`. Setup
  /// means that the case was refused.
  Stage stage = Stage::Setup;
  std::string error;
  /// The pass that gave the error, if one did.
  std::string pass;
  /// What an oracle has found.
  std::optional<Fault> fault;
  /// With `keepOutput`, once the stage is Done.
  std::string output;
  ResultCheck results;

  void fields(this auto &self, auto visit) {
    visit("stage", self.stage);
    visit("error", self.error);
    visit("pass", self.pass);
    visit("fault", self.fault);
    visit("output", self.output);
    visit("results", self.results);
  }
};

Outcome execute(Workspace &workspace, const Case &testCase,
                const ExecuteOptions &options = {});

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_EXECUTE_H
