// Catches the crashes of code under test, inside a process that is expendable.

#ifndef MLIRFUZZ_SANDBOX_GUARD_H
#define MLIRFUZZ_SANDBOX_GUARD_H

#include "mlirfuzz/Sandbox/Crash.h"

namespace mlirfuzz {

/// A process that grows past this is out of memory.
inline constexpr long kMemoryLimitMB = 1536;

/// The most memory that this process has had.
long peakMemoryMB();

/// Whether ASan looks for uses of a function's variables after it has returned.
/// That takes a tenth of the time, so it is off for code that is not under
/// test.
void watchReturnedFrames(bool on);

/// What is wanted of a crash.
enum class CrashDetail : uint8_t {
  /// Enough for its key, as quickly as can be.
  Key,
  /// The same, and a chance to save something from the damaged process.
  Salvage,
  /// The whole stack, and the sanitizer's report on standard error.
  Full
};

/// Takes over the signals of this process.
void installGuard(CrashDetail detail);

/// Runs `work` for at most `seconds` of CPU time and returns whether it ended.
/// If not, `crash` says why. No limit is on the clock, so pauses do not count.
///
/// After an assertion or a signal this returns false, having skipped all
/// destructors. After any other crash the heap cannot be trusted, and the
/// process exits, unless it is to salvage first.
bool runGuarded(function_ref<void()> work, double seconds, Crash &crash);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SANDBOX_GUARD_H
