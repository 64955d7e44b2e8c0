// Turns lit tests into seeds.

#ifndef MLIRFUZZ_CAMPAIGN_HARVEST_H
#define MLIRFUZZ_CAMPAIGN_HARVEST_H

#include "mlirfuzz/Support/LLVM.h"

#include <map>

namespace mlirfuzz {

struct Harvest {
  std::map<std::string, size_t> seedsInFolder;
  /// The files that have given seeds, and those that have not.
  std::vector<std::string> used, unused;
};

/// Splits the tests under `paths` into small cases, each with a pipeline of its
/// test, and writes them into these folders under `output`:
///
///   ir         valid IR
///   invalid    what does not parse, does not verify, or crashes
///   test-only  what needs the test dialect or a test pass
///
/// and one for each binary format, with what that makes of `ir`.
Expected<Harvest> harvest(ArrayRef<std::string> paths, StringRef output,
                          unsigned jobs);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_HARVEST_H
