// A campaign that compares with a baseline: what comes before and after it.

#ifndef MLIRFUZZ_CAMPAIGN_GATE_H
#define MLIRFUZZ_CAMPAIGN_GATE_H

#include "mlirfuzz/Campaign/Aiming.h"
#include "mlirfuzz/Campaign/Campaign.h"
#include "mlirfuzz/Campaign/Retest.h"

namespace mlirfuzz {

struct GateOptions {
  /// The diff from the baseline to this build; empty if there is none.
  std::string diff;
  /// Campaign folders and crash files, to see which of them the change fixes.
  std::vector<std::string> findings;
  /// Whether the user has chosen the targets.
  bool hasTargets = false;
};

struct Gate {
  std::vector<Retest> retests;
  /// The changed lines that have code, and which of them have run.
  std::vector<ChangedLine> lines;
  CampaignEnd end{};
  /// Changed files whose code is not known to have run.
  std::vector<std::string> unfollowed;
  /// Whether some C++ has changed in more than comments.
  bool changesCode = false;
  /// Faults that have not been compared.
  size_t queued = 0;

  /// Retests what is known, and aims the campaign at the diff and around what
  /// that fixes.
  static Expected<Gate> prepare(const Folder &folder,
                                const GateOptions &options,
                                CampaignOptions &campaign,
                                TriageOptions &triage);

  /// Why a campaign that has found nothing proves nothing; empty if it does.
  std::string findGap() const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_GATE_H
