// The order in which MLIR's maintainers want to hear of findings.

#ifndef MLIRFUZZ_TRIAGE_RANKING_H
#define MLIRFUZZ_TRIAGE_RANKING_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

/// What a campaign gains by the finding, from 0 to 1.
double worthOf(const Finding &finding);

/// A sort of finding that few want to read one by one.
struct Pile {
  StringRef name;
  /// What follows "12 that".
  std::string description;

  explicit operator bool() const { return !description.empty(); }
};

/// Most findings are in the pile "none", which is false.
Pile pileOf(const Finding &finding);
std::vector<StringRef> pileNames();

/// Scores and groups the findings, and sorts them, best first. Each group's
/// members follow its best.
void rankFindings(std::vector<Finding> &findings);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_RANKING_H
