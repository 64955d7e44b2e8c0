// Triage during a campaign: of the faults that the workers put in the queue.

#ifndef MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H
#define MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H

#include "mlirfuzz/Campaign/Triager.h"

#include <atomic>

namespace mlirfuzz {

/// What the supervisor tells the triage process.
enum class Phase : uint8_t { Fuzzing, Ending, Interrupted };

/// Replays the queue and finishes findings until the fuzzing ends. Then replays
/// the other faults, and suspected hangs for `lastSeconds`. `start` is when the
/// campaign began, by now().
Error triageQueue(const Folder &folder, const TriageOptions &options,
                  const std::atomic<Phase> &phase, double start,
                  double lastSeconds);

/// How many suspected hangs, or other faults, await their replay.
size_t countQueued(const Folder &folder, bool slow);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H
