// An oracle finds broken promises of MLIR's that do not crash.

#ifndef MLIRFUZZ_EXECUTE_ORACLE_H
#define MLIRFUZZ_EXECUTE_ORACLE_H

#include "mlirfuzz/Execute/ResultCheck.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Fault/Fault.h"

namespace mlirfuzz {

/// An input that MLIR has taken as far as it can.
struct FinishedRun {
  Workspace &workspace;
  const Case &testCase;
  /// The IR as the passes have left it.
  mlir::Operation *root;
  /// The first error of the import's verification, or of the pass manager; null
  /// if there was none.
  const Workspace::Diagnostic *importError = nullptr, *passError = nullptr;
  /// What the translation has written; null if there is none.
  const Written *written = nullptr;
  /// The IR before the passes; null unless wrong code is looked for.
  mlir::Operation *input = nullptr;
  Scrutiny scrutiny = Scrutiny::None;
  /// With `input`: gets what has come of that.
  ResultCheck *results = nullptr;
  /// Whether another tool's passes have made `root`.
  bool isForeign = false;
};

struct Oracle {
  /// Stored with its findings.
  StringRef name;
  /// What it demands, as a sentence for a report.
  StringRef expectation;
  /// Gives a fault that has its signature, if the promise is broken. While it
  /// runs MLIR, it should say so in the probe.
  std::optional<Fault> (*check)(const FinishedRun &);
  /// What shows on stock MLIR that `form` fails.
  CommandLine (*commandLine)(const Case &, StringRef form);
};

#define ORACLE(NAME) Oracle describe##NAME##Oracle();
#include "mlirfuzz/Execute/Oracles.def"

ArrayRef<Oracle> allOracles();

/// The oracle that was at work in `activity`; null if none was.
const Oracle *oracleOf(const Activity &activity);

/// What shows on stock MLIR a fault that `testCase` has during `activity`.
CommandLine commandLineFor(const Case &testCase, const Activity &activity);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_ORACLE_H
