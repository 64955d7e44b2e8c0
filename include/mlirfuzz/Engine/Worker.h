// A harness inside a campaign. Inputs run in the sandbox, so the engine goes on
// after a fault, and faults go to the campaign's queue.

#ifndef MLIRFUZZ_ENGINE_WORKER_H
#define MLIRFUZZ_ENGINE_WORKER_H

#include "mlirfuzz/Engine/Fuzzer.h"
#include "mlirfuzz/Engine/Statistics.h"

namespace mlirfuzz {

class Worker {
public:
  Worker(Fuzzer &fuzzer, const Settings &settings);

  /// The engine's counters. There are more features than libFuzzer can tell
  /// apart, and its schedule spends time on each. So of the features that an
  /// input is the first to have, a few stand for all, and get a counter each.
  llvm::MutableArrayRef<uint8_t> counters() { return dense; }

  /// Runs `input` and fills the counters. Returns how far the input got, or
  /// none if it had a fault.
  std::optional<Stage> run(StringRef input);

  /// Writes the statistics.
  void publish();

private:
  bool countFeatures(ArrayRef<Feature> features);
  /// Returns whether the fault is new in more than a detail.
  bool report(const Fuzzer::Result &result, StringRef input);

  Fuzzer &fuzzer;
  const Settings &settings;
  WorkerStatistics statistics;
  std::vector<uint8_t> dense;
  size_t usedCounters = 0;
  llvm::DenseSet<uint64_t> mainKeys;
  /// What is known of one feature.
  struct Slot {
    uint32_t counter : 23, isSeen : 1;
    /// libFuzzer learns only from rare features, so common ones fall silent.
    uint32_t hitsLeft : 8;
  };
  std::vector<Slot> slots;
  double lastRun, lastPublished = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_WORKER_H
