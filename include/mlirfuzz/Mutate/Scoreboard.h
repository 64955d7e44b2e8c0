// What each choice of the mutators has cost and earned, and the weights that
// follow from it. The counts are shared with forked processes, so they outlive
// a crash.

#ifndef MLIRFUZZ_MUTATE_SCOREBOARD_H
#define MLIRFUZZ_MUTATE_SCOREBOARD_H

#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Shared.h"

#include <map>

namespace mlirfuzz {

/// What one strategy, pass or dialect has cost and earned.
struct Yield {
  int64_t tried = 0, valid = 0, coverage = 0, crashes = 0;
  double seconds = 0;
  /// Whether it changes an input, rather than choosing where to start.
  bool isEdit = false;

  void fields(this auto &self, auto visit) {
    visit("tried", self.tried);
    visit("valid", self.valid);
    visit("new_coverage", self.coverage);
    visit("new_faults", self.crashes);
    visit("seconds", self.seconds);
    visit("is_edit", self.isEdit);
  }
};

/// What running an input has cost and shown.
struct Feedback {
  /// With the time that it took to make.
  double seconds;
  bool isValid, isNewCoverage;
  /// 1 for a new crash, less for a lesser fault, and 0 for none.
  double newFault;
  /// For a target that looks for wrong code: whether the input could have shown
  /// any.
  bool wasCompared = false;
  /// Whether it has had a fault that is known.
  bool isKnownFault = false;
};

class Scoreboard {
public:
  using Arm = unsigned;
  enum Group : uint8_t { Strategy, Pass, Dialect, GroupCount };

  /// Adds a choice. All must be added before the first fork.
  Arm add(Group group, StringRef name, bool isEdit = false);

  /// How the arm's recent yield compares with that of its group.
  double factor(Arm arm) const;

  /// Chooses between two arms by their yields. Before anything has been
  /// measured, `arm` comes `prior` times as often as `other`.
  bool prefers(Arm arm, double prior, Arm other, Random &random) const;

  /// Counts an attempt whose result does or does not verify.
  void countAttempt(Arm arm, bool valid);
  /// Notes that `arm` has a part in the current mutant.
  void use(Arm arm);
  /// Notes that the current mutant has the IR of the last, and so its arms but
  /// for the passes and `others`.
  void useLastAgain(ArrayRef<Arm> others);
  /// Charges and rewards the arms of the current mutant.
  void settle(const Feedback &feedback);

  /// The yields of the group's arms that have been tried.
  std::map<std::string, Yield> yields(Group group) const;

private:
  static constexpr size_t kMaxArms = 4096, kMaxCurrent = 32;
  struct Row : Yield {
    /// These fade with time.
    double recentReward, recentSeconds, recentSecondsLost;
    /// Whether `tried` and `valid` are of attempts, rather than of inputs.
    bool countsAttempts;
  };
  struct Counts {
    Row rows[kMaxArms], totals[GroupCount];
    Arm current[kMaxCurrent], last[kMaxCurrent];
    size_t currentCount, lastCount;
    double secondsSinceFade;
  };
  std::vector<std::pair<Group, std::string>> arms;
  Shared<Counts> counts;
};

/// One row of a mutator's table of strategies.
template <typename Editor>
struct Strategy {
  llvm::StringLiteral name;
  /// The weight before anything has been measured.
  double prior;
  /// Returns false if it finds nothing to work on.
  bool (*apply)(Editor &);
};

/// A table of strategies, from which to pick by prior and yield.
template <typename Editor>
class StrategySet {
public:
  explicit StrategySet(Scoreboard &scores) : scores(scores) {}

  void add(ArrayRef<Strategy<Editor>> table) {
    for (const Strategy<Editor> &strategy : table)
      entries.emplace_back(
          strategy,
          scores.add(Scoreboard::Strategy, strategy.name, /*isEdit=*/true));
  }

  /// Applies a strategy that has something to work on, and returns its arm.
  std::optional<Scoreboard::Arm> apply(Editor &editor, Random &random) {
    for (int attempt = 0; attempt < 16; ++attempt) {
      auto &[strategy, arm] =
          entries[random.weighted(entries.size(), [&](size_t index) {
            return entries[index].first.prior *
                   scores.factor(entries[index].second);
          })];
      if (strategy.apply(editor))
        return arm;
    }
    return std::nullopt;
  }

  /// Applies one strategy or more, and charges the current mutant to them.
  /// Returns false if none has anything to work on.
  bool applySome(Editor &editor, Random &random) {
    do {
      std::optional<Scoreboard::Arm> arm = apply(editor, random);
      if (!arm)
        return false;
      scores.use(*arm);
    } while (random.oneIn(2));
    return true;
  }

private:
  Scoreboard &scores;
  std::vector<std::pair<Strategy<Editor>, Scoreboard::Arm>> entries;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_SCOREBOARD_H
