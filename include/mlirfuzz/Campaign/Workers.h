// The harness processes of a campaign, and who gets the cores.

#ifndef MLIRFUZZ_CAMPAIGN_WORKERS_H
#define MLIRFUZZ_CAMPAIGN_WORKERS_H

#include "mlirfuzz/Campaign/Launch.h"
#include "mlirfuzz/Engine/Statistics.h"

#include <sys/types.h>

namespace mlirfuzz {

/// The statistics that each worker of the folder has last written.
std::map<std::string, WorkerStatistics>
readWorkerStatistics(const Folder &folder);

/// There may be more workers than cores. Those whose turn it is not are paused,
/// so that they keep what they have learned.
class Workers {
public:
  Workers(const Folder &folder, ArrayRef<std::string> targets,
          ArrayRef<Engine> engines, const Settings &settings, unsigned jobs,
          uint64_t seed);
  Workers(const Workers &) = delete;
  /// Kills all.
  ~Workers();

  /// Gives the next turn to the workers that have had the least time for what
  /// their target yields, and restarts those that have died. `yields` counts
  /// the recent findings of each target. With `sparesCore`, one worker fewer
  /// runs.
  Error schedule(const std::map<std::string, double> &yields, bool sparesCore);

private:
  struct WorkerProcess : Launch {
    pid_t process = 0;
    bool running = false;
    /// Its time so far, each second divided by its weight then.
    double debt = 0;
    /// Its time, fading as the yields do.
    double recentSeconds = 0;
    unsigned starts = 0;
    double startedAt = 0;
  };
  Error start(WorkerProcess &worker);
  Error reap(WorkerProcess &worker);

  const Folder &folder;
  const Settings &settings;
  unsigned jobs;
  uint64_t seed;
  std::vector<WorkerProcess> workers;
  double lastTurn;
};

/// How much of a finding or a second still counts after `seconds`.
double fade(double seconds);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_WORKERS_H
