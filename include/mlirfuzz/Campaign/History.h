// How a campaign folder has grown over all its runs.

#ifndef MLIRFUZZ_CAMPAIGN_HISTORY_H
#define MLIRFUZZ_CAMPAIGN_HISTORY_H

#include "mlirfuzz/Campaign/Folder.h"

namespace mlirfuzz {

/// The totals after so many seconds of campaigns.
struct Sample {
  double seconds = 0;
  int64_t inputs = 0, edges = 0, findings = 0;

  void fields(this auto &self, auto visit) {
    visit("seconds", self.seconds);
    visit("inputs", self.inputs);
    visit("edges", self.edges);
    visit("findings", self.findings);
  }
};

class History {
public:
  static History load(const Folder &folder);

  ArrayRef<Sample> all() const { return samples; }
  /// Stores `sample`, whose seconds and inputs count from load(). The longer
  /// the history, the farther apart are the samples that it keeps.
  Error add(Sample sample);

private:
  std::string path;
  std::vector<Sample> samples;
  Sample before;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_HISTORY_H
