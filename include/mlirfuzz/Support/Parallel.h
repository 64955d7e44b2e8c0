// Spreads work over forked processes.

#ifndef MLIRFUZZ_SUPPORT_PARALLEL_H
#define MLIRFUZZ_SUPPORT_PARALLEL_H

#include "mlirfuzz/Support/Wire.h"
#include <cmath>

namespace mlirfuzz {

struct Batch {
  size_t count;
  unsigned jobs;
  /// If the batch takes long, a line such as "Rechecking: 12 of 300" is printed
  /// every few seconds. Empty for none.
  StringRef activity;
  /// By now(). Work that is not done then is killed or left, and has no result.
  /// Only for forEachInProcesses().
  double deadline = HUGE_VAL;
};

namespace detail {
Expected<std::vector<std::string>>
mapToBytes(const Batch &batch,
           function_ref<Expected<std::string>(size_t)> work);
} // namespace detail

/// Calls `work` once for each index below the count, and returns the results in
/// order. Stops at the first error.
template <typename T>
Expected<std::vector<T>>
mapInProcesses(const Batch &batch, function_ref<Expected<T>(size_t)> work) {
  auto encoded =
      detail::mapToBytes(batch, [&](size_t index) -> Expected<std::string> {
        Expected<T> result = work(index);
        if (!result)
          return result.takeError();
        return toWire(*result);
      });
  if (!encoded)
    return encoded.takeError();
  std::vector<T> results;
  for (const std::string &bytes : *encoded)
    results.push_back(WireReader(bytes).take<T>());
  return results;
}

/// The same for work that has no result.
Error forEachInProcesses(const Batch &batch, function_ref<Error(size_t)> work);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_PARALLEL_H
