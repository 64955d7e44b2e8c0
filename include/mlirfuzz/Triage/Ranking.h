// The order in which MLIR's maintainers want to hear of findings.

#ifndef MLIRFUZZ_TRIAGE_RANKING_H
#define MLIRFUZZ_TRIAGE_RANKING_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

/// What a campaign gains by the finding, from 0 to 1.
double worthOf(const Finding &finding);

/// Scores and groups the findings, and sorts them, best first. Each group's
/// members follow its best.
void rankFindings(std::vector<Finding> &findings);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_RANKING_H
