#include "mlirfuzz/Sandbox/Stack.h"

#include <unwind.h>

// The end of the program's code. Shared libraries lie above it.
extern "C" char etext;

namespace mlirfuzz {

void Stack::capture(size_t limit) {
  depth = 0;
  this->limit = limit;
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *argument) {
        auto &stack = *static_cast<Stack *>(argument);
        int interrupted = 0;
        uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        // What came before the interrupted frame is the signal handler.
        if (interrupted)
          stack.depth = 0;
        if (address)
          stack.addresses[stack.depth++] = address - !interrupted;
        return stack.depth < stack.limit ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      this);
}

void Stack::keepCommonCallers(const Stack &other) {
  size_t common = 0;
  while (common < depth && common < other.depth &&
         addresses[depth - 1 - common] ==
             other.addresses[other.depth - 1 - common])
    ++common;
  // The next frame is in the same function in both, at different places.
  size_t kept = std::min(common + 1, depth);
  std::copy_n(addresses + depth - kept, kept, addresses);
  depth = kept;
}

bool isInProgram(uintptr_t address) {
  return address < reinterpret_cast<uintptr_t>(&etext);
}

} // namespace mlirfuzz
