// A heap for a worker's sandboxes, which spend a sixth of their time in
// AddressSanitizer's own.
//
// It marks its gaps and what is freed in ASan's shadow memory, so the checks in
// instrumented code find the same errors. It records no stacks and no leaks;
// the replay has those. Only the harnesses are linked with it.

#ifndef MLIRFUZZ_RUNTIME_QUICKHEAP_H
#define MLIRFUZZ_RUNTIME_QUICKHEAP_H

#include <cstddef>
#include <optional>

namespace mlirfuzz {

/// While this is set, the process allocates from the quick heap, and waits for
/// so many more bytes to be freed before it uses a block again. The process
/// must have no threads.
inline std::optional<size_t> quickHeapDelay;

} // namespace mlirfuzz

#endif // MLIRFUZZ_RUNTIME_QUICKHEAP_H
