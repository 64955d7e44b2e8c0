// Runs cases on the instrumented MLIR and says what they do.

#ifndef MLIRFUZZ_TRIAGE_REPLAYER_H
#define MLIRFUZZ_TRIAGE_REPLAYER_H

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Triage/Fault.h"

namespace mlirfuzz {

/// A replay that takes this much CPU time hangs. A usual one takes
/// milliseconds.
double hangSeconds(const Case &testCase);

struct Replay {
  std::optional<Fault> fault;
  /// Without a fault: the stage that ended the run, and its error.
  Stage stage = Stage::Setup;
  std::string error;

  /// What happened, in a line.
  std::string summary() const;
};

class Replayer {
public:
  Replayer();

  /// Runs the case in a new process that has run nothing before, in a new
  /// context. Only this counts as evidence.
  Replay replay(const Case &testCase) {
    return replay(testCase, hangSeconds(testCase));
  }
  Replay replay(const Case &testCase, double seconds);

  /// Runs the case in a warm process and context: quicker, but earlier cases
  /// may have left traces, and leaks and undeclared dialects do not show.
  Replay tryQuickly(const Case &testCase, double seconds);

  /// Whether replaying the case runs code of `function`.
  bool reaches(const Case &testCase, StringRef function);

  Symbolizer &getSymbolizer() { return symbolizer; }

private:
  Replay call(Sandbox &sandbox, const Case &testCase, double seconds);

  Symbolizer symbolizer;
  Sandbox fresh;
  std::optional<Workspace> warmWorkspace;
  std::optional<Sandbox> warm;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_REPLAYER_H
