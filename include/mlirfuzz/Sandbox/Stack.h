// A call stack that a signal handler can take.

#ifndef MLIRFUZZ_SANDBOX_STACK_H
#define MLIRFUZZ_SANDBOX_STACK_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

/// Program counters, innermost first. None of this allocates.
class Stack {
public:
  static constexpr size_t kCapacity = 256;

  ArrayRef<uintptr_t> frames() const { return {addresses, depth}; }
  void clear() { depth = 0; }
  /// Takes at most `limit` frames. In a signal handler, they start where the
  /// signal came.
  void capture(size_t limit = kCapacity);
  /// Keeps the callers that `other` has too, and the function that they call.
  void keepCommonCallers(const Stack &other);

private:
  uintptr_t addresses[kCapacity];
  size_t depth, limit;
};

/// Whether the code is the program's own, rather than a shared library's.
bool isInProgram(uintptr_t address);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SANDBOX_STACK_H
