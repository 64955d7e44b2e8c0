// What a change does to the findings and the crash files that are there
// already.

#ifndef MLIRFUZZ_CAMPAIGN_RETEST_H
#define MLIRFUZZ_CAMPAIGN_RETEST_H

#include "mlirfuzz/Campaign/Triager.h"

namespace mlirfuzz {

struct Retest {
  /// The id of a finding, or the name of a file.
  std::string label;
  /// Whether the user has named it. The others are the folder's own.
  bool isGiven = false;
  Comparison comparison;
  /// What it does with the change.
  std::string after;
  std::vector<Case> cases;

  void fields(this auto &self, auto visit) {
    visit("label", self.label);
    visit("is_given", self.isGiven);
    visit("comparison", self.comparison);
    visit("after", self.after);
    visit("cases", self.cases);
  }
};

/// Compares the findings of `folder` again, and all that is under `paths`:
/// campaign folders and crash files. Nothing under `paths` is changed.
Expected<std::vector<Retest>> retest(const Folder &folder,
                                     ArrayRef<std::string> paths,
                                     const TriageOptions &options);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_RETEST_H
