// Triage of the files that a user has.

#ifndef MLIRFUZZ_CAMPAIGN_FILETRIAGE_H
#define MLIRFUZZ_CAMPAIGN_FILETRIAGE_H

#include "mlirfuzz/Campaign/Triager.h"

namespace mlirfuzz {

/// What one case of an input file does.
struct InputResult {
  std::string input;
  /// Its finding; empty if it has none.
  std::string id;
  std::string result;
  /// Indented lines: the command that ran, and what was left out.
  std::string whatRan;
  /// Whether all that could matter has run.
  bool hasRun = true;

  void fields(this auto &self, auto visit) {
    visit("input", self.input);
    visit("id", self.id);
    visit("result", self.result);
    visit("has_run", self.hasRun);
    visit("what_ran", self.whatRan);
  }
};

struct FileTriage {
  std::vector<InputResult> inputs;
  /// The findings that were there before, by id.
  std::map<std::string, Recheck> rechecks;
};

/// Merges the campaign folders among `paths` into `folder`, replays all other
/// files, and rechecks the findings that were there before. Records the results
/// in the folder's index of inputs.
Expected<FileTriage> triageFiles(const Folder &folder,
                                 ArrayRef<std::string> paths,
                                 const std::optional<Step> &given,
                                 const TriageOptions &options);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_FILETRIAGE_H
