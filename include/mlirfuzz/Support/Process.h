// Child processes that never outlive their parent.

#ifndef MLIRFUZZ_SUPPORT_PROCESS_H
#define MLIRFUZZ_SUPPORT_PROCESS_H

#include "mlirfuzz/Support/LLVM.h"

#include <csignal>
#include <sys/types.h>

namespace mlirfuzz {

/// Runs `body` in a forked process, which exits with its result and is killed
/// when this process ends. The caller must have no other threads.
pid_t forkChild(function_ref<int()> body);

/// Waits for `child` and returns its status as waitpid() gives it.
int waitForChild(pid_t child);

/// Whether waitForChild() would return at once.
bool hasEnded(pid_t child);

/// How a process with that status has ended, such as "exited with status 3".
std::string describeEnd(int status);

/// Such as "SIGSEGV".
std::string signalName(int number);

/// The signals that a process brings on itself.
inline constexpr int kCrashSignals[] = {SIGABRT, SIGSEGV, SIGBUS,
                                        SIGILL,  SIGFPE,  SIGTRAP};

/// Points `descriptor` at /dev/null.
void silence(int descriptor);

/// The array that exec() takes. It points into `words`.
std::vector<char *> toArgv(ArrayRef<std::string> words);

/// A file in memory that collects what is written to a descriptor.
class Capture {
public:
  Capture();
  Capture(const Capture &) = delete;
  ~Capture();

  int descriptor() const { return file; }
  void attachTo(int target) const;
  /// Returns the last `limit` bytes written, and starts afresh.
  std::string take(size_t limit = SIZE_MAX) const;

private:
  int file;
};

/// The number of cores that this process may use.
unsigned coreCount();

/// Seconds on a clock that never goes back.
double now();

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_PROCESS_H
