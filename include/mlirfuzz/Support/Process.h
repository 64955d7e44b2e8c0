// Child processes that never outlive their parent.

#ifndef MLIRFUZZ_SUPPORT_PROCESS_H
#define MLIRFUZZ_SUPPORT_PROCESS_H

#include "mlirfuzz/Support/LLVM.h"

#include <sys/types.h>

namespace mlirfuzz {

/// Runs `body` in a forked process, which exits with its result and is killed
/// when this process ends. The caller must have no other threads.
pid_t forkChild(function_ref<int()> body);

/// Waits for `child` and returns its status as waitpid() gives it.
int waitForChild(pid_t child);

/// Points `descriptor` at /dev/null.
void silence(int descriptor);

/// Calls `work` once for each index below `count`, spread over `jobs` forked
/// processes, and returns the results in order. Stops at the first error.
Expected<std::vector<std::string>>
mapInProcesses(size_t count, unsigned jobs,
               function_ref<Expected<std::string>(size_t)> work);

/// A file in memory that collects what is written to a descriptor.
class Capture {
public:
  Capture();
  Capture(const Capture &) = delete;
  ~Capture();

  void attachTo(int target) const;
  /// Returns the last `limit` bytes written, and starts afresh.
  std::string take(size_t limit = SIZE_MAX) const;

private:
  int descriptor;
};

/// The number of cores that this process may use.
unsigned coreCount();

/// Seconds on a clock that never goes back.
double now();

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_PROCESS_H
