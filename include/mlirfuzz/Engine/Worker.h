// A harness inside a campaign. Inputs run in the sandbox, so the engine goes on
// after a fault, and faults go to the campaign's queue.

#ifndef MLIRFUZZ_ENGINE_WORKER_H
#define MLIRFUZZ_ENGINE_WORKER_H

#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Engine/Generator.h"
#include "mlirfuzz/Engine/Runner.h"
#include "mlirfuzz/Engine/Statistics.h"

namespace mlirfuzz {

class Worker {
public:
  Worker(Generator &generator, Runner &runner, const Settings &settings);

  /// Engines go through all counters for each input, and afl-fuzz also for each
  /// entry when it culls its queue.
  static constexpr size_t kCounters = 1 << 14;
  /// The engine's counters. There are more edges than an engine can tell apart,
  /// and its schedule spends time on each. So of the edges that an input is the
  /// first to reach, one stands for all, and gets one of the eight ranges of a
  /// counter. Once those are used up, nothing more is new to the engine, which
  /// bounds its corpus.
  llvm::MutableArrayRef<uint8_t> counters() { return dense; }

  struct Result {
    /// How far the input got; none if it had a fault.
    std::optional<Stage> stage;
    /// Whether the counters show it to be new.
    bool isNew = false;
    /// Whether it had a fault that few inputs have had.
    bool isRareFault = false;
  };
  /// Runs `input` and adds to the counters.
  Result run(StringRef input);

  /// Writes the statistics.
  void publish();

private:
  void signal(size_t token);
  bool countEdges(ArrayRef<Feature> features);
  /// Also notes the changed lines that have run.
  Approach approachOf(ArrayRef<Feature> features);
  /// Returns how many inputs have had a fault at that place.
  int64_t report(const RunResult &result, StringRef input, bool ranChange);

  Generator &generator;
  Runner &runner;
  const Settings &settings;
  WorkerStatistics statistics;
  std::vector<uint8_t> dense;
  size_t usedTokens = 0;
  EdgeMap edges;
  llvm::DenseMap<uint64_t, int64_t> hitsOfPlace;
  /// What is known of one edge.
  struct Slot {
    uint32_t token : 23, isSeen : 1;
    /// An engine learns only from rare edges, so common ones fall silent.
    uint32_t hitsLeft : 8;
  };
  std::vector<Slot> slots;
  /// With an aim: for each edge, its place among the aim's edges, or -1.
  std::vector<int32_t> aimedEdges;
  llvm::DenseSet<int64_t> changedLines;
  double lastRun, lastPublished = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_WORKER_H
