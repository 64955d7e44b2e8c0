#include "mlirfuzz/Triage/Recheck.h"

#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Extension.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Recheck::State) {
  static constexpr StringRef names[] = {"live", "fixed", "stale",
                                        "not-checkable", "not-checked"};
  return names;
}

/// Whether a run without a fault has come as far as the fault did. A fix may
/// well reject the input there.
static bool comesAsFar(const Replay &replay, const Activity &activity,
                       const Case &testCase) {
  if (replay.stage != Stage::Pass || activity.stage < Stage::Pass)
    return replay.stage >= activity.stage;
  return activity.stage <= Stage::VerifyOutput &&
         (replay.pass == activity.pass || testCase.pipeline.steps.size() == 1);
}

Recheck Recheck::run(const Finding &finding, const Case &testCase,
                     Replayer &replayer) {
  const Fault &fault = finding.fault;
  const Blame &blame = fault.blame;
  auto following = replayer.follow(fault);
  int attempts = finding.missedReplay                           ? 10
                 : fault.failure.symptom == Symptom::BadPointer ? 3
                                                                : 1;
  Replay replay;
  for (int attempt = 0; attempt < attempts && !replay.fault; ++attempt)
    if ((replay = replayer.replay(testCase)).wasKilled)
      return {NotChecked, "its process was killed each time"};
  // An edit of the blamed function changes the id, but mends nothing.
  if (replay.fault)
    return {Live, replay.shows(finding.id) ? "" : "now: " + replay.summary()};
  // A pass that refuses the input makes no wrong code of it.
  if (!comesAsFar(replay,
                  fault.isWrongCode()
                      ? Activity{Stage::Pass, fault.activity.pass}
                      : fault.activity,
                  testCase))
    return {Stale, replay.summary()};
  if (fault.isWrongCode()) {
    bool isFixed = replay.stage != Stage::Done || replay.results.isClean();
    return {isFixed ? Fixed : NotCheckable,
            replay.stage == Stage::Done ? "results: " + replay.results.summary()
                                        : replay.summary()};
  }
  if (finding.missedReplay)
    return {NotCheckable, "it is flaky, so ten good runs prove nothing"};

  if (finding.needsExtension())
    return {NotCheckable,
            "it was found with assertions in " +
                printable(llvm::join(finding.origin.libraries, ", ")) + "; " +
                whyNotInstrumented().str()};

  // A syntax error is a fix only if the reader got as far as the fault.
  bool isUnread = replay.stage == Stage::Parse;
  // What crashed code without assertions needs none to show again.
  bool needsNoChecks =
      blame.function.empty() ||
      (blame.file.empty() && fault.failure.kind == Kind::Signal);
  if (!isUnread && (needsNoChecks || isInstrumentedSource(blame.file)))
    return {Fixed, replay.summary()};
  std::optional<bool> reaches = replayer.reaches(testCase, blame);
  if (!reaches)
    return {NotChecked, "its process was killed each time"};
  if (*reaches)
    return {Fixed, replay.summary()};
  if (isUnread)
    return {Stale, replay.summary()};
  return {NotCheckable,
          "the case does not run " + blame.function + " with assertions"};
}

static Recheck runStored(const Finding &finding, const Store &store,
                         Store::Which which, Replayer &replayer) {
  std::optional<Case> testCase = store.loadCase(finding, which);
  std::optional<Recheck> result;
  if (testCase)
    result = Recheck::run(finding, *testCase, replayer);
  // Even a case that has changed shows that a fault is live.
  if (result && (result->state == Recheck::Live ||
                 store.isIntact(finding, which, *testCase)))
    return *result;
  return {Recheck::NotChecked, "its stored case is damaged or has been edited"};
}

Recheck Recheck::run(const Finding &finding, const Store &store,
                     Replayer &replayer) {
  if (!finding.reduced.isDone)
    return runStored(finding, store, Store::Original, replayer);
  Recheck reduced = runStored(finding, store, Store::Reduced, replayer);
  if (reduced.state == Live)
    return reduced;
  // A fix may cover the reduced case and miss the original.
  Recheck original = runStored(finding, store, Store::Original, replayer);
  return original.state == Live || original.state == NotChecked ? original
                                                                : reduced;
}

void Recheck::applyTo(Finding &finding) const {
  if (state == NotChecked)
    return;
  // In the other states, main's stock tools may still have an answer.
  if (fuzzesMain() && (state == Live || state == Fixed))
    finding.onMain = {state == Live ? OnMain::Live : OnMain::Fixed, reason,
                      mlirVersion().str()};

  Mark &mark = finding.mark;
  mark.checkedWith = mlirVersion();
  mark.note = reason;
  if (mark.status == Status::Ignored || mark.status == Status::Duplicate)
    return;
  if (state != Live)
    mark.status = state == Fixed   ? Status::Fixed
                  : state == Stale ? Status::Stale
                                   : Status::NotCheckable;
  else if (mark.status == Status::Fixed)
    mark.status = Status::Returned;
  else if (mark.status == Status::Stale || mark.status == Status::NotCheckable)
    mark.status = mark.url.empty() ? Status::New : Status::Reported;
}

} // namespace mlirfuzz
