// Memory that stays shared between a process and the ones that it forks.

#ifndef MLIRFUZZ_SUPPORT_SHARED_H
#define MLIRFUZZ_SUPPORT_SHARED_H

#include "mlirfuzz/Support/LLVM.h"

#include <new>
#include <sys/mman.h>

namespace mlirfuzz {

/// One zero-initialized T, which must not own memory. Pages cost nothing until
/// they are touched.
template <typename T>
class Shared {
public:
  Shared() {
    void *memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
      exitWithError("cannot map shared memory");
    value = new (memory) T;
  }
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;
  ~Shared() { munmap(value, sizeof(T)); }

  T *operator->() const { return value; }
  T &operator*() const { return *value; }

private:
  T *value;
};

/// A set of numbers for Shared. Those that differ only above their lowest 27
/// bits count as one, so it suits hashes.
class SharedSet {
public:
  bool contains(uint64_t number) const {
    return bytes[number / 8 % sizeof(bytes)] >> number % 8 & 1;
  }
  /// Returns whether `number` is new.
  bool insert(uint64_t number) {
    bool isNew = !contains(number);
    bytes[number / 8 % sizeof(bytes)] |= 1 << number % 8;
    return isNew;
  }

private:
  uint8_t bytes[1 << 24];
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_SHARED_H
