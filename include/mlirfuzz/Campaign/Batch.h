// Triage of the files that a user has.

#ifndef MLIRFUZZ_CAMPAIGN_BATCH_H
#define MLIRFUZZ_CAMPAIGN_BATCH_H

#include "mlirfuzz/Campaign/Triager.h"

namespace mlirfuzz {

/// What one case of an input file does.
struct InputResult {
  std::string input;
  /// Its finding; empty if it has none.
  std::string id;
  std::string result;
};

/// Merges the campaign folders among `paths` into `folder`, replays all other
/// files, and rechecks the findings that were there before. Records the results
/// in the folder's index of inputs.
Expected<std::vector<InputResult>>
triageFiles(const Folder &folder, ArrayRef<std::string> paths,
            const std::optional<Pipeline> &pipeline,
            const TriageOptions &options);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_BATCH_H
