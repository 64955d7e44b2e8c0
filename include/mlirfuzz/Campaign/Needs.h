// The prebuilt libraries that a command is about, and should instrument.

#ifndef MLIRFUZZ_CAMPAIGN_NEEDS_H
#define MLIRFUZZ_CAMPAIGN_NEEDS_H

#include "mlirfuzz/Campaign/Campaign.h"
#include "mlirfuzz/Intake/Step.h"
#include "mlirfuzz/Symbols/Prebuilt.h"

namespace mlirfuzz {

/// For a campaign on chosen passes or dialects.
Libraries librariesToFuzz(const CampaignOptions &options);

/// What the campaign in the folder `root` has had so far.
Libraries librariesToResume(StringRef root);

/// The same, and what a verdict of "fixed" on them needs.
Libraries librariesToRecheck(StringRef root);

/// For a verdict of "no fault" on the files at or under `paths`.
Expected<Libraries> librariesToReplay(ArrayRef<std::string> paths,
                                      const std::optional<Step> &given,
                                      unsigned jobs);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_NEEDS_H
