// What the guard records of a crash, and the key that tells crashes apart
// without symbols.

#ifndef MLIRFUZZ_SANDBOX_CRASH_H
#define MLIRFUZZ_SANDBOX_CRASH_H

#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Sandbox/Stack.h"

namespace mlirfuzz {

/// Comparable among the processes of one program. A new `place` is what the
/// search rewards. The `detail` holds what else could make another signature.
struct FaultKey {
  uint64_t place : 40, detail : 24;

  FaultKey() = default;
  FaultKey(uint64_t place, uint64_t detail) : place(place), detail(detail) {}
  uint64_t whole() const { return uint64_t(place) << 24 | detail; }
  static FaultKey fromWhole(uint64_t whole) { return {whole >> 24, whole}; }
};

struct Crash {
  enum Cause : uint8_t {
    None,
    Signal,
    StackOverflow,
    Sanitizer,
    /// It has used up its CPU time, or waits for something that does not come.
    Hang,
    OutOfMemory
  };
  Cause cause;
  int signal;
  /// Stands for a sanitizer's name for the error.
  uint64_t errorHash;
  ProbeSnapshot probe;
  /// For a hang, the loop that takes the time.
  Stack stack;

  /// How many of the program's frames go into the place and into the detail of
  /// a key. The first nearly always reach past MLIR's infrastructure.
  static constexpr size_t kPlaceFrames = 10, kDetailFrames = 16;
  /// The frames of the sanitizer's own at the start of a stack.
  size_t framesOfRuntime() const { return cause == Sanitizer ? 4 : 0; }

  FaultKey key() const;
  /// If not, it is no finding.
  bool isInMLIR() const { return probe.getStage() != Stage::Validate; }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SANDBOX_CRASH_H
