// The part of triage that a baseline adds.

#include "mlirfuzz/Campaign/Triager.h"

namespace mlirfuzz {

/// Of the cases with one id, the finding has the one that says most.
static int importance(const Comparison &comparison) {
  return comparison.isIntroduced() ? 2 : comparison.concernsChange() ? 1 : 0;
}

static bool isOld(const Comparison &comparison) {
  return comparison.state == Comparison::Old ||
         comparison.state == Comparison::Unfixed;
}

bool Triager::mayTellMore(const Case &testCase, const Fault &fault) {
  std::optional<Finding> stored =
      comparer ? store.load(fault.id()) : std::nullopt;
  if (!stored || stored->comparison.state == Comparison::NewWay)
    return false;
  Trial before = comparer->tryQuickly(testCase, fault);
  if (stored->comparison.isIntroduced())
    return before.resembles(fault);
  // A release build passes nearly all cases of an assertion. Only its
  // counterpart can show that this one is special.
  if (stored->comparison.state == Comparison::NotComparable && !before.fails)
    return comparer->failsOwnTool(testCase, fault);
  return !before.fails || (!stored->comparison.concernsChange() &&
                           comparer->isUnfixed(before, fault));
}

Expected<Admission> Triager::admitCompared(const Case &testCase,
                                           const Replay &replay,
                                           const Origin &origin) {
  Finding finding = Finding::from(*replay.fault, testCase, origin);
  Comparison &comparison = finding.comparison =
      comparer->compare(testCase, replay);
  if (comparison.state == Comparison::NotChecked)
    return Admission{"", comparison.before, /*hasRun=*/false,
                     /*wasKilled=*/true};
  Admission admission{finding.id, replay.summary(), /*hasRun=*/true};

  std::optional<Finding> stored =
      store.has(finding.id) ? store.load(finding.id) : std::nullopt;

  auto write = [&]() -> Error {
    if (!stored)
      return add(finding, testCase);
    // A stored case that does not fail any more cannot stand for this one.
    bool isGone = stored->comparison.state == Comparison::Fixed ||
                  stored->comparison.state == Comparison::FailsNeither;
    if (!isGone && importance(comparison) <= importance(stored->comparison))
      return store.update(finding.id, [&](Finding &ours) {
        if (ours.comparison.isIntroduced() && isOld(comparison))
          ours.comparison.state = Comparison::NewWay;
      });
    if (comparison.isIntroduced() && isOld(stored->comparison))
      comparison.state = Comparison::NewWay;
    std::tie(finding.hits, finding.mark) = std::tie(stored->hits, stored->mark);
    Recheck{Recheck::Live}.applyTo(finding);
    return store.replace(finding, testCase);
  };
  if (Error error = write())
    return error;
  return admission;
}

Case Triager::reduceIntroduced(const Case &testCase, Fault &fault,
                               Comparison &comparison) {
  const Fault original = fault;
  std::optional<Case> oldWay;
  Case reduced =
      reducer->reduce(testCase, fault, replayer, [&](const Case &smaller) {
        Trial before = comparer->tryQuickly(smaller, original);
        if (before.resembles(original))
          oldWay = smaller;
        return !before.fails && !before.wasKilled;
      });
  auto compare = [&](const Case &other) {
    return comparer->compare(other, replayer.replay(other));
  };
  Comparison result = compare(reduced);
  if (!result.isIntroduced()) {
    fault = original;
    result = compare(reduced = testCase);
  }
  if (result.isIntroduced() && (comparison.state == Comparison::NewWay ||
                                (oldWay && isOld(compare(*oldWay)))))
    result.state = Comparison::NewWay;
  if (result.state != Comparison::NotChecked)
    comparison = result;
  return reduced;
}

} // namespace mlirfuzz
