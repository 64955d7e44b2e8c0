// Turns lit tests into seeds.

#ifndef MLIRFUZZ_CAMPAIGN_HARVEST_H
#define MLIRFUZZ_CAMPAIGN_HARVEST_H

#include "mlirfuzz/Support/LLVM.h"

#include <map>

namespace mlirfuzz {

/// Splits the tests under `paths` into small cases, each with a pipeline of its
/// test, and writes them into these folders under `output`:
///
///   ir         valid IR
///   invalid    what does not parse, does not verify, or crashes
///   test-only  what needs the test dialect or a test pass
///   bytecode   some of `ir`, in each version of the format
///   spirv      each SPIR-V module, serialized
///
/// Returns how many each folder got.
Expected<std::map<std::string, size_t>>
harvest(ArrayRef<std::string> paths, StringRef output, unsigned jobs);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_HARVEST_H
