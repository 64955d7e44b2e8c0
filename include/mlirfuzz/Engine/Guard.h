// Catches the crashes of code under test, inside a process that is expendable.

#ifndef MLIRFUZZ_ENGINE_GUARD_H
#define MLIRFUZZ_ENGINE_GUARD_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct Crash {
  enum Cause : uint8_t {
    None,
    Signal,
    StackOverflow,
    Sanitizer,
    Hang,
    OutOfMemory
  };
  Cause cause;
  /// Equal for crashes at the same place by way of the same nearest callers, in
  /// all processes of one program.
  uint64_t key;
};

/// Makes a key whose lowest bits hold a detail that often does not matter.
uint64_t makeFaultKey(StringRef main, StringRef detail);
inline constexpr unsigned kDetailBits = 20;

/// A process that grows past this is out of memory.
inline constexpr long kMemoryLimitMB = 1536;

/// The most memory that this process has had.
long peakMemoryMB();

/// Takes over the signals of this process. Each crash is written to `record`,
/// and with `describe` also to standard error, with the probe and the stack.
void installGuard(Crash &record, bool describe);

/// Runs `work` for at most `seconds` of CPU time and returns whether it ended.
///
/// After an assertion or a signal this returns false, having skipped all
/// destructors. After any other crash the heap cannot be trusted, and the
/// process exits.
bool runGuarded(function_ref<void()> work, double seconds);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_GUARD_H
