// Replays a user's input step by step, and says what has run and what has not.

#ifndef MLIRFUZZ_TRIAGE_CHAINREPLAY_H
#define MLIRFUZZ_TRIAGE_CHAINREPLAY_H

#include "mlirfuzz/Intake/Intake.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

struct ChainReplay {
  /// The steps that were tried, each with the IR just before it. The chain ends
  /// with the first that does not run to its end.
  std::vector<Case> steps;
  /// What the last of them does.
  Replay last;
  std::vector<LeftOut> leftOut;
  /// Without a fault: the libraries that have run without assertions.
  Libraries prebuilt;

  /// Whether these may hide a fault, and the user has not accepted that.
  bool lacksAssertions() const;

  /// The first thing that was left out and could matter; null if there is none.
  const LeftOut *findGap() const;

  bool hasGap() const { return findGap() || lacksAssertions(); }
  /// Whether it has a fault, or all that could matter has run.
  bool hasRun() const { return last.fault || (last.hasRun() && !hasGap()); }

  /// The verdict, in a line.
  std::string summary() const;

  /// Indented lines with the command that ran on `file`, and with each thing
  /// that was left out.
  std::string whatRan(StringRef file) const;
};

/// Runs each step in a fresh process, on the output of the one before.
ChainReplay replayChain(const Input &input, Replayer &replayer);

/// The `prebuilt` of such a replay, found more quickly.
Libraries surveyChain(const Input &input, Replayer &replayer);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_CHAINREPLAY_H
