// Two twins of this build: with a patch to MLIR, and with the same files
// compiled again without it. Recompiling alone changes how code fails.

#ifndef MLIRFUZZ_CAMPAIGN_PATCHEDBUILDS_H
#define MLIRFUZZ_CAMPAIGN_PATCHEDBUILDS_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>

namespace mlirfuzz {

struct PatchedBuilds {
  /// Their prefixes.
  std::string before, after;
};

/// `checkout` supplies MLIR's source if this build has none; it may be empty.
Expected<PatchedBuilds> buildPatched(StringRef diff, StringRef checkout);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_PATCHEDBUILDS_H
