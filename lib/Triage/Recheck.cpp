#include "mlirfuzz/Triage/Recheck.h"

#include "mlirfuzz/Triage/Source.h"

namespace mlirfuzz {

Recheck Recheck::run(const Finding &finding, const Case &testCase,
                     Replayer &replayer) {
  Replay replay = replayer.replay(testCase);
  for (int attempt = 0; attempt < 4 && finding.flaky && !replay.fault;
       ++attempt)
    replay = replayer.replay(testCase);
  // An edit of the blamed function changes the id, but mends nothing.
  if (replay.fault)
    return {"live",
            replay.fault->id() == finding.id ? "" : "now: " + replay.summary()};

  Stage stage = parseStage(finding.stage).value_or(Stage::Parse);
  bool reached = replay.stage >= std::min(stage, Stage::Pass);
  // A syntax error is a fix only if the parser got as far as the fault.
  if (replay.stage == Stage::Parse && testCase.format == Format::Text)
    reached = reached && replayer.reaches(testCase, finding.function);
  if (!reached)
    return {"stale", replay.summary()};
  if (!finding.function.empty() &&
      !isInstrumented(finding.file, finding.function))
    return {"not-checkable",
            "this build has no assertions in " + finding.function};
  return {"fixed", replay.summary()};
}

void Recheck::applyTo(Finding &finding) const {
  finding.checkedWith = mlirVersion();
  finding.note = reason;
  if (finding.status == "ignored" || finding.status == "duplicate")
    return;
  if (state != "live")
    finding.status = state;
  else if (finding.status == "fixed")
    finding.status = "returned";
  else if (finding.status == "stale" || finding.status == "not-checkable")
    finding.status = finding.url.empty() ? "new" : "reported";
}

} // namespace mlirfuzz
