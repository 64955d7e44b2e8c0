// The answer to "did my change break something?".

#ifndef MLIRFUZZ_REPORT_GATEREPORT_H
#define MLIRFUZZ_REPORT_GATEREPORT_H

#include "mlirfuzz/Campaign/Gate.h"

namespace mlirfuzz {

/// Whether one of `findings` is introduced, and not put aside by a user.
bool hasIntroduced(ArrayRef<Finding> findings);

/// Prints the answer, and writes it to verdict.md in the folder's report.
/// `findings` are ranked.
Error reportGate(const Folder &folder, const Gate &gate,
                 ArrayRef<Finding> findings);

/// Replaces an earlier answer, until this run has one.
Error reportNotChecked(const Folder &folder, StringRef reason);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_GATEREPORT_H
