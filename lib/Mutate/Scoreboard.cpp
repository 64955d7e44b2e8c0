#include "mlirfuzz/Mutate/Scoreboard.h"

namespace mlirfuzz {

/// Crashes are the goal; coverage is only the way there.
static constexpr double kCrashReward = 100;
/// Most passes have no counters. That they change a program is all that shows.
static constexpr double kComparisonReward = 0.3;
/// Each arm starts as if it had earned its group's rate for this long, so that
/// one lucky input does not decide its weight.
static constexpr double kPriorSeconds = 0.3;
static constexpr double kHalfLifeSeconds = 60;

Scoreboard::Arm Scoreboard::add(Group group, StringRef name, bool isEdit) {
  if (arms.size() == kMaxArms)
    exitWithError("too many passes and dialects");
  counts->rows[arms.size()].isEdit = isEdit;
  arms.emplace_back(group, name.str());
  return arms.size() - 1;
}

double Scoreboard::factor(Arm arm) const {
  const Row &row = counts->rows[arm], &total = counts->totals[arms[arm].first];
  double seconds = row.recentSeconds + kPriorSeconds, yield = 1;
  if (total.recentReward > 0 && total.recentSeconds > 0) {
    double rate = total.recentReward / total.recentSeconds;
    // No arm is ever shut out: what it yields changes as the corpus grows.
    yield = std::clamp((row.recentReward / rate + kPriorSeconds) / seconds,
                       0.05, 5.0);
  }
  // An arm that keeps running into known faults has little left to find.
  double lost = row.recentSecondsLost / seconds;
  return yield / (1 + 200 * lost * lost);
}

bool Scoreboard::prefers(Arm arm, double prior, Arm other,
                         Random &random) const {
  double weight = prior * factor(arm);
  return random.fraction() * (weight + factor(other)) < weight;
}

void Scoreboard::countAttempt(Arm arm, bool valid) {
  ++counts->rows[arm].tried;
  counts->rows[arm].valid += valid;
  counts->rows[arm].countsAttempts = true;
}

void Scoreboard::use(Arm arm) {
  ArrayRef<Arm> current(counts->current, counts->currentCount);
  if (current.size() < kMaxCurrent && !llvm::is_contained(current, arm))
    counts->current[counts->currentCount++] = arm;
}

void Scoreboard::useLastAgain(ArrayRef<Arm> others) {
  for (Arm arm : ArrayRef(counts->last, counts->lastCount))
    if (arms[arm].first != Pass && !llvm::is_contained(others, arm))
      use(arm);
}

void Scoreboard::settle(const Feedback &feedback) {
  auto [seconds, valid, newCoverage, newFault, wasCompared, isKnownFault] =
      feedback;
  llvm::copy(counts->current, counts->last);
  counts->lastCount = std::exchange(counts->currentCount, 0);
  for (Arm arm : ArrayRef(counts->last, counts->lastCount))
    for (Row *row : {&counts->rows[arm], &counts->totals[arms[arm].first]}) {
      if (!row->countsAttempts) {
        ++row->tried;
        row->valid += valid;
      }
      row->coverage += newCoverage;
      row->crashes += newFault > 0;
      row->recentReward += newCoverage + kCrashReward * newFault +
                           kComparisonReward * wasCompared;
      row->recentSeconds += seconds;
      row->recentSecondsLost += isKnownFault ? seconds : 0;
      row->seconds += seconds;
    }
  if ((counts->secondsSinceFade += seconds) < kHalfLifeSeconds / 4)
    return;
  counts->secondsSinceFade = 0;
  for (Row &row : llvm::concat<Row>(counts->rows, counts->totals)) {
    row.recentReward *= 0.84;
    row.recentSeconds *= 0.84;
    row.recentSecondsLost *= 0.84;
  }
}

std::map<std::string, Yield> Scoreboard::yields(Group group) const {
  std::map<std::string, Yield> all;
  for (auto [index, arm] : llvm::enumerate(arms))
    if (const Yield &yield = counts->rows[index];
        arm.first == group && yield.tried)
      all[arm.second] = yield;
  return all;
}

} // namespace mlirfuzz
