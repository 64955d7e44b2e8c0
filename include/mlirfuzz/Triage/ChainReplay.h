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

  /// The first thing that was left out and could matter; null if there is none.
  const LeftOut *findGap() const;

  /// Whether it has a fault, or all that could matter has run.
  bool hasRun() const { return last.fault || (last.hasRun() && !findGap()); }

  /// The verdict, in a line.
  std::string summary() const;

  /// Indented lines with the command that ran on `file`, and with each thing
  /// that was left out.
  std::string whatRan(StringRef file) const;
};

/// Runs each step in a fresh process, on the output of the one before.
ChainReplay replayChain(const Input &input, Replayer &replayer);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_CHAINREPLAY_H
