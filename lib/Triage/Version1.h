// Findings of format version 1.

#ifndef MLIRFUZZ_LIB_TRIAGE_VERSION1_H
#define MLIRFUZZ_LIB_TRIAGE_VERSION1_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

/// Fills in the fields that version 1 lacks, once the others have been read.
bool upgradeFromVersion1(const llvm::json::Value &value, Finding &finding,
                         llvm::json::Path path);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_TRIAGE_VERSION1_H
