// What a worker tells the campaign about itself.

#ifndef MLIRFUZZ_ENGINE_STATISTICS_H
#define MLIRFUZZ_ENGINE_STATISTICS_H

#include "mlirfuzz/Mutate/Scoreboard.h"
#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

struct WorkerStatistics {
  int64_t inputs = 0, valid = 0, crashes = 0, hangs = 0, edges = 0;
  /// The programs that passes have changed, and that were run before and after.
  int64_t compared = 0;
  /// In all valid inputs.
  int64_t ops = 0;
  /// Time spent on inputs with a fault that had been seen before, and on all.
  double secondsOnKnownFaults = 0, seconds = 0;
  /// Of that time, what was not spent on running the input, and beyond it.
  double mutationSeconds = 0, auditSeconds = 0;
  /// How often each fault has occurred, by its key in hexadecimal.
  std::map<std::string, int64_t> hits;
  std::map<std::string, Yield> strategies, passes, dialects;
  /// With an Aim: the changed lines that have run, and how near any input came.
  std::vector<int64_t> changedLines;
  double closeness = 0;

  void fields(this auto &self, auto visit) {
    visit("inputs", self.inputs);
    visit("valid", self.valid);
    visit("compared", self.compared);
    visit("ops", self.ops);
    visit("faults", self.crashes);
    visit("hangs", self.hangs);
    visit("edges", self.edges);
    visit("seconds_on_known_faults", self.secondsOnKnownFaults);
    visit("seconds", self.seconds);
    visit("mutation_seconds", self.mutationSeconds);
    visit("audit_seconds", self.auditSeconds);
    visit("hits", self.hits);
    visit("strategies", self.strategies);
    visit("passes", self.passes);
    visit("dialects", self.dialects);
    visit("changed_lines", self.changedLines);
    visit("closeness", self.closeness);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_STATISTICS_H
