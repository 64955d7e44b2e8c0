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

  /// The engine's counters. An edge gets the next free one when it first runs:
  /// there are more edges than libFuzzer can tell apart, but fewer ever run.
  llvm::MutableArrayRef<uint8_t> counters() { return dense; }

  /// Runs `input` and fills the counters. Returns how far the input got, or
  /// none if it had a fault.
  std::optional<Stage> run(StringRef input);

  /// Writes the statistics.
  void publish();

private:
  bool countFeatures(ArrayRef<Feature> features);
  /// Returns whether the fault is new.
  bool report(const Fuzzer::Result &result, StringRef input);

  Fuzzer &fuzzer;
  const Settings &settings;
  WorkerStatistics statistics;
  std::vector<uint8_t> dense;
  /// For each edge its dense counter plus one, or 0.
  std::vector<uint32_t> slots;
  /// For each feature how many inputs had it, up to 255.
  std::vector<uint8_t> seen;
  double lastRun, lastPublished = 0, auditSeconds = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_WORKER_H
