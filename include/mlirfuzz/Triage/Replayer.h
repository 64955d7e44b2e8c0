// Runs cases on the instrumented MLIR and says what they do.

#ifndef MLIRFUZZ_TRIAGE_REPLAYER_H
#define MLIRFUZZ_TRIAGE_REPLAYER_H

#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Symbols/Prebuilt.h"
#include "mlirfuzz/Symbols/Symbolizer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlirfuzz {

/// A replay that takes this much CPU time hangs. A usual one takes
/// milliseconds.
double hangSeconds(const Case &testCase);

/// Here `fault` is also set for a crash.
struct Replay : Outcome {
  /// Whether each attempt was killed from outside, so that nothing is known.
  bool wasKilled = false;
  /// The prebuilt libraries on the stack of a crash, or those that survey() has
  /// seen run.
  Libraries prebuilt;

  /// Whether the case has run, to whatever end.
  bool hasRun() const { return fault || stage != Stage::Setup; }
  bool shows(StringRef id) const { return fault && fault->id() == id; }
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
  Replay replay(const Case &testCase, double seconds, bool keepOutput = false);

  /// The same, but each `shake` other than 0 leaves the heap in another state
  /// first. A fault that depends on what lies where then comes and goes.
  Replay replayShaken(const Case &testCase, double seconds, unsigned shake);

  /// Runs the case in a warm process and context: quicker, but earlier cases
  /// may have left traces, and leaks and undeclared dialects do not show.
  Replay tryQuickly(const Case &testCase, double seconds);

  /// Whether replaying the case runs instrumented code of the blamed function;
  /// none if that run does not end.
  std::optional<bool> reaches(const Case &testCase, const Blame &blame);

  /// The prebuilt libraries that a case without a fault calls into; none if
  /// that
  /// run is killed each time.
  std::optional<Libraries> findPrebuilt(const Case &testCase);

  /// Runs the case in a warm process, only to see which prebuilt libraries it
  /// calls into. The result has no fault, and no libraries if the case has one.
  Replay survey(const Case &testCase, bool keepOutput = false);

  /// Checks `output`, which another tool has made of the case, for wrong code.
  Replay checkOutput(const Case &testCase, StringRef output);

  /// While the result lives, wrong code is looked for only if `fault` is that.
  /// To one who follows a crash, it is another matter.
  [[nodiscard]] llvm::SaveAndRestore<Scrutiny> follow(const Fault &fault) {
    return {scrutiny, fault.isWrongCode() ? Scrutiny::Full : Scrutiny::None};
  }

  Symbolizer &getSymbolizer() { return symbolizer; }

private:
  struct Answer;
  class Fresh;
  class Warm;
  Replay interpret(Reply<Answer> reply);
  /// Calls `run` again with less scrutiny while the search for wrong code
  /// itself crashes or takes too long, which is no fault of the case.
  Replay withScrutiny(function_ref<Reply<Answer>(Scrutiny)> run);

  Scrutiny scrutiny = Scrutiny::Full;
  Symbolizer symbolizer;
  Sandbox<Fresh> fresh;
  std::optional<Sandbox<Fresh>> surveyor;
  std::optional<Sandbox<Warm>> warm;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_REPLAYER_H
