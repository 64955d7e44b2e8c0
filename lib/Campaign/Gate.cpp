#include "mlirfuzz/Campaign/Gate.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

/// Makes seeds of the cases that the change fixes, and looks out for their
/// faults.
static Error aimAtFixes(ArrayRef<Retest> retests, StringRef seeds,
                        Baseline &baseline) {
  for (const Retest &one : retests) {
    if (one.comparison.state != Comparison::Fixed &&
        one.comparison.state != Comparison::Unfixed)
      continue;
    if (!one.comparison.idBefore.empty())
      baseline.fixedIds.insert(one.comparison.idBefore);
    for (const Case &testCase : one.cases)
      if (Error error = writeFile(joinPath(seeds, shortHash(testCase.pack()) +
                                                      testCase.extension()),
                                  testCase.encode(), Durability::Unsynced))
        return error;
  }
  return Error::success();
}

static Error aimAtDiff(Gate &gate, const Folder &folder,
                       const GateOptions &options, CampaignOptions &campaign) {
  Expected<Change> change = Change::read(options.diff);
  Expected<Aiming> aiming = change ? aimAt(*change) : change.takeError();
  if (Error error = aiming
                        ? change->writeSeeds(folder.aim("seeds"), campaign.jobs)
                        : aiming.takeError())
    return error;
  gate.lines = aiming->lines;
  gate.changesCode = llvm::any_of(
      change->sources, [](auto &source) { return source.changesCode; });
  gate.unfollowed = aiming->withoutCode;
  llvm::append_range(gate.unfollowed, change->others);
  if (aiming->aim.edges.empty())
    return Error::success();
  // Only one target takes its passes from the user.
  if (!options.hasTargets && campaign.settings.focus.passes.empty())
    campaign.targets = aiming->targets;
  campaign.settings.aim = folder.aim("edges");
  return aiming->aim.write(campaign.settings.aim);
}

Expected<Gate> Gate::prepare(const Folder &folder, const GateOptions &options,
                             CampaignOptions &campaign, TriageOptions &triage) {
  std::string seeds = folder.aim("seeds");
  Gate gate;
  if (Error error = makeFolder(seeds);
      error ||
      (!options.diff.empty() &&
       (error = aimAtDiff(gate, folder, options, campaign))) ||
      (error =
           retest(folder, options.findings, triage).moveInto(gate.retests)) ||
      (error = aimAtFixes(gate.retests, seeds, *triage.baseline)))
    return error;
  campaign.settings.seeds.push_back(seeds);
  return gate;
}

std::string Gate::findGap() const {
  if (end.wasInterrupted)
    return "the run was interrupted";
  if (changesCode && lines.empty())
    return "no changed line has code with coverage, so nothing shows that the "
           "change has run. "
           "Tables and declarations have none, nor has a library that is not "
           "instrumented";
  if (changesCode && end.changedLines.empty())
    return "none of the changed lines has run. Add a test that reaches them, "
           "or give one in --seeds";
  if (queued)
    return std::to_string(queued) +
           " faults could not be compared; run again with the same --out";
  for (const Retest &one : retests)
    if (one.isGiven && one.comparison.state == Comparison::NotChecked)
      return one.label + " could not be compared: " + one.after;
  return "";
}

} // namespace mlirfuzz
