// Runs workers and triage on a folder until the time is up or Ctrl-C.

#ifndef MLIRFUZZ_CAMPAIGN_CAMPAIGN_H
#define MLIRFUZZ_CAMPAIGN_CAMPAIGN_H

#include "mlirfuzz/Campaign/Launch.h"
#include "mlirfuzz/Campaign/Triager.h"
#include "mlirfuzz/Engine/Statistics.h"

#include <set>

namespace mlirfuzz {

struct CampaignOptions {
  std::vector<std::string> targets;
  std::vector<Engine> engines;
  Settings settings;
  /// 0 for no limit.
  double seconds = 0;
  unsigned jobs = 1;
  uint64_t seed = 0;
  /// Ends the campaign at the first finding whose title has this. With a
  /// baseline, only those count that concern the change.
  std::string until;

  /// How long triage may go on after the fuzzing.
  double secondsToFinish() const;
  /// Fails if a target, an engine, a pass, a dialect or a seed path does not
  /// exist, or if there is no seed to use.
  Error check() const;
};

/// A campaign at one moment.
struct CampaignStatus {
  double seconds = 0, secondsSinceFinding = 0;
  int64_t inputs = 0, edges = 0, findings = 0;
  std::map<std::string, WorkerStatistics> workers;
  /// Those that have come since the last report.
  std::vector<Finding> news;
};

struct CampaignEnd {
  /// Whether Ctrl-C has ended it.
  bool wasInterrupted;
  int64_t inputs;
  /// With an aim: the changed lines that have run.
  std::set<int64_t> changedLines;
  /// When the time for triage is up, by now().
  double deadline;
  /// Whether the queue has used up its share of that time.
  bool isLate;
};

/// Calls `report` about once a second.
Expected<CampaignEnd>
runCampaign(const Folder &folder, const CampaignOptions &options,
            const TriageOptions &triage,
            function_ref<void(const CampaignStatus &)> report);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_CAMPAIGN_H
