// What a fault needs of its input, and what keeps a hang going.

#include "Plainer.h"
#include "Reductions.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Reduce/Reducer.h"
#include "mlirfuzz/Triage/Owners.h"

#include <set>

namespace mlirfuzz {

/// How many of an oddity's places are tried one by one.
static constexpr size_t kMaxPlaces = 8;

bool Reducer::has(const Plainer &plainer, const Case &testCase) {
  std::optional<Attempt> answer = attempt(plainer.reduction, testCase);
  // An op's printer crashes on what its syntax cannot say.
  return answer ? answer->candidates > 0
                : plainer.oddity == Oddity::GenericOnly;
}

/// Whether `replay` has come as far as `fault` did, and has no fault.
static bool getsPast(const Replay &replay, const Fault &fault) {
  if (replay.fault || replay.wasKilled)
    return false;
  if (replay.stage != Stage::Verify)
    return replay.stage > Stage::Verify;
  // An op's types are checked before its own verifier runs.
  return !fault.activity.hadValidInput() && !isAboutTypes(replay.error);
}

std::vector<std::string> Reducer::findOddities(const Case &testCase,
                                               const Fault &fault,
                                               Replayer &replayer) {
  if (testCase.format != Format::Text || fault.activity.stage <= Stage::Parse)
    return {};
  auto following = replayer.follow(fault);
  // Some faults show only in a fresh process.
  bool isQuick = replayer.tryQuickly(testCase, 0.2).fault.has_value();
  auto replayWithout = [&](const Plainer &plainer, size_t begin, size_t end) {
    std::optional<Attempt> answer =
        attempt(plainer.reduction, testCase, begin, end);
    if (!answer || !answer->result)
      return Replay();
    return isQuick ? replayer.tryQuickly(*answer->result, 0.2)
                   : replayer.replay(*answer->result, 0.2);
  };
  auto isNeeded = [&](const Plainer &plainer) {
    if ((plainer.needsValidIR && !fault.activity.hadValidInput()) ||
        !has(plainer, testCase))
      return false;
    // That reduction has left it is enough against these. Often no valid input
    // differs from the case in just that.
    if (infoOf(plainer.oddity).level == OddityInfo::Dismissable)
      return true;
    if (plainer.oddity == Oddity::GenericOnly)
      return fault.activity.stage != Stage::Oracle || fault.isWrongCode();
    // Any other operand would change what a program computes, or a pass makes.
    if (plainer.oddity == Oddity::Argument && !fault.activity.oracle.empty())
      return false;
    // What ends a region is only a guess, which the verifier may well refuse.
    if (plainer.oddity == Oddity::EmptyRegion)
      return !replayWithout(plainer, 0, SIZE_MAX).fault &&
             (fault.failure.symptom == Symptom::BadPointer ||
              fault.failure.kind == Kind::Assertion);
    if (plainer.reduction.inChunks)
      return getsPast(replayWithout(plainer, 0, SIZE_MAX), fault);
    return llvm::any_of(llvm::seq(kMaxPlaces), [&](size_t place) {
      return getsPast(replayWithout(plainer, place, place + 1), fault);
    });
  };
  std::set<std::string> names;
  for (const Plainer &plainer : allPlainers())
    if (isNeeded(plainer))
      names.emplace(infoOf(plainer.oddity).name);
  return {std::from_range, names};
}

std::string Reducer::findBrokenProducer(const Case &testCase,
                                        const Fault &fault,
                                        Replayer &replayer) {
  if (testCase.format != Format::Text ||
      fault.activity.stage != Stage::Translate ||
      fault.failure.symptom != Symptom::BadPointer)
    return "";
  for (size_t place : llvm::seq(kMaxPlaces)) {
    std::optional<Attempt> answer =
        attempt(Reduction::ofIR(returnResult), testCase, place, place + 1);
    if (!answer || !answer->result)
      break;
    if (Replay replay = replayer.tryQuickly(*answer->result, 0.2);
        replay.fault && replay.fault->activity.stage == Stage::Translate)
      for (const std::string &op : contentsOf(*answer->result).ops)
        if (!isScaffolding(op))
          return op;
  }
  return "";
}

void Reducer::blameEndlessRewrite(const Case &testCase, Fault &fault) {
  if (!fault.failure.isExhaustion() || fault.blame.sort != Culprit::Pass)
    return;
  auto answer = sandbox.call(1, &Reducing::endlessRewriteOf, testCase).answer;
  if (!answer || !*answer)
    return;
  (*answer)->takeBlameFor(fault);
  fault.entitle();
}

} // namespace mlirfuzz
