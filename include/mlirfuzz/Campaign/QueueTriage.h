// Triage during a campaign: of the faults that the workers put in the queue.

#ifndef MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H
#define MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H

#include "mlirfuzz/Campaign/Triager.h"

#include <atomic>

namespace mlirfuzz {

/// What the supervisor tells the triage process.
enum class Phase : uint8_t { Fuzzing, Ending, Interrupted };

/// How long the queue may take once the fuzzing has ended.
struct LastSeconds {
  double forFaults, forHangs;
};

/// Replays the queue and finishes findings until the fuzzing ends. Then replays
/// the other faults, and then suspected hangs. `start` is when the campaign
/// began, by now().
Error triageQueue(const Folder &folder, const TriageOptions &options,
                  const std::atomic<Phase> &phase, double start,
                  LastSeconds last);

/// How many suspected hangs, or other faults, await their replay.
size_t countQueued(const Folder &folder, bool slow);

/// About how many seconds of one core it takes to replay the whole queue.
double secondsQueued(const Folder &folder);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_QUEUETRIAGE_H
