#include "mlirfuzz/Runtime/QuickHeap.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// AddressSanitizer's.
void *__interceptor_malloc(size_t size);

void *__interceptor_realloc(void *pointer, size_t size);
void __interceptor_free(void *pointer);
}
// NOLINTEND(readability-identifier-naming)

namespace mlirfuzz {
namespace {
enum class State : uint8_t { Free, FromMalloc, FromNew };

/// Lies before each block, and is the gap that an overflow runs into.
struct Header {
  /// While the block is free.
  Header *next;
  uint32_t size;
  State state;
};

constexpr size_t kUnit = sizeof(Header), kLargestBlock = 1 << 15,
                 kHeapBytes = size_t(1) << 32, kHugePage = 1 << 21;
/// What ASan writes into the shadow, and into fresh memory.
constexpr uint8_t kGap = 0xfa, kFreed = 0xfd, kRubbish = 0xbe;

char *start, *unused;
size_t shadowOffset;
/// The blocks that can be used again, by their capacity in units.
Header *reusable[kLargestBlock / kUnit + 1];
/// The blocks that wait for that.
Header *oldest, *newest;
size_t waitingBytes;

size_t capacityFor(size_t size) {
  return size > 1024 ? std::bit_ceil(size) : (size + kUnit - 1) & -kUnit;
}

/// One byte there stands for eight.
uint8_t *shadowOf(const void *address) {
  return reinterpret_cast<uint8_t *>(
      (reinterpret_cast<uintptr_t>(address) >> 3) + shadowOffset);
}

/// ASan's memset would refuse to write into the shadow.
[[clang::no_builtin]] void fill(uint8_t *bytes, size_t count, uint8_t value) {
  size_t at = 0;
  for (; at + 16 <= count; at += 16)
    __builtin_memset_inline(bytes + at, value, 16);
  for (; at < count; ++at)
    bytes[at] = value;
}

void reserve() {
  size_t scale = 0;
  __asan_get_shadow_mapping(&scale, &shadowOffset);
  void *memory = mmap(nullptr, kHeapBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    abort();
  start = unused = static_cast<char *>(memory);
  // Most of what a heap costs is misses of the processor's caches.
  madvise(start, kHeapBytes, MADV_HUGEPAGE);
  madvise(reinterpret_cast<void *>(
              reinterpret_cast<uintptr_t>(shadowOf(start)) & -kHugePage),
          kHeapBytes / 8, MADV_HUGEPAGE);
}

Header *headerOf(void *pointer) {
  return start && size_t(static_cast<char *>(pointer) - start) < kHeapBytes
             ? static_cast<Header *>(pointer) - 1
             : nullptr;
}

bool takes(size_t size, size_t alignment = kUnit) {
  return quickHeapDelay && size && size <= kLargestBlock && alignment <= kUnit;
}

void *allocate(size_t size, State state) {
  if (!start)
    reserve();
  size_t capacity = capacityFor(size);
  Header *header = reusable[capacity / kUnit];
  if (header) {
    reusable[capacity / kUnit] = header->next;
  } else {
    // The memory limit of a sandbox comes long before the end of the heap.
    header = reinterpret_cast<Header *>(unused);
    unused += kUnit + capacity;
    fill(shadowOf(header), kUnit / 8, kGap);
    fill(shadowOf(unused), kUnit / 8, kGap);
  }
  *header = {nullptr, static_cast<uint32_t>(size), state};
  uint8_t *shadow = shadowOf(header + 1);
  fill(shadow, size / 8, 0);
  fill(shadow + size / 8, capacity / 8 - size / 8, kGap);
  if (size % 8)
    shadow[size / 8] = size % 8;
  fill(reinterpret_cast<uint8_t *>(header + 1), std::min<size_t>(capacity, 512),
       kRubbish);
  return header + 1;
}

/// Returns false if the block is ASan's, or must not be freed in this way. ASan
/// then reports it, since it is none of its own.
bool release(void *pointer, State state, size_t size = 0) {
  Header *header = headerOf(pointer);
  if (!header || *shadowOf(header) != kGap || header->state != state ||
      (size && size != header->size))
    return false;
  header->state = State::Free;
  size_t capacity = capacityFor(header->size);
  fill(shadowOf(pointer), capacity / 8, kFreed);
  (oldest ? newest->next : oldest) = header;
  newest = header;
  waitingBytes += capacity;

  while (waitingBytes > quickHeapDelay.value_or(SIZE_MAX)) {
    header = std::exchange(oldest, oldest->next);
    __builtin_prefetch(oldest);
    capacity = capacityFor(header->size);
    waitingBytes -= capacity;
    header->next = std::exchange(reusable[capacity / kUnit], header);
  }
  return true;
}
} // namespace
} // namespace mlirfuzz

using namespace mlirfuzz;
using enum State;

// These replace ASan's weak definitions.

extern "C" void *malloc(size_t size) {
  return takes(size) ? allocate(size, FromMalloc) : __interceptor_malloc(size);
}
extern "C" void free(void *pointer) {
  if (!release(pointer, FromMalloc))
    __interceptor_free(pointer);
}
extern "C" void *realloc(void *pointer, size_t size) {
  Header *header = headerOf(pointer);
  if (!header)
    return __interceptor_realloc(pointer, size);
  void *moved =
      memcpy(malloc(size), pointer, std::min<size_t>(size, header->size));
  free(pointer);
  return moved;
}

// ASan's operators have no other names, so those for arrays stand in. It checks
// that a block is freed with the alignment that it was made with, which tells
// these blocks from real arrays.
static constexpr std::align_val_t kUsual{kUnit};

void *operator new(size_t size, std::align_val_t to) {
  return takes(size, size_t(to)) ? allocate(size, FromNew)
                                 : operator new[](size, to);
}
void *operator new(size_t size, std::align_val_t to,
                   const std::nothrow_t &tag) noexcept {
  return takes(size, size_t(to)) ? allocate(size, FromNew)
                                 : operator new[](size, to, tag);
}
void operator delete(void *pointer, size_t size, std::align_val_t to) noexcept {
  if (!release(pointer, FromNew, size))
    operator delete[](pointer, size, to);
}

void *operator new(size_t size) { return operator new(size, kUsual); }
void *operator new(size_t size, const std::nothrow_t &tag) noexcept {
  return operator new(size, kUsual, tag);
}
// A size of 0 is not checked.
void operator delete(void *pointer, std::align_val_t to) noexcept {
  operator delete(pointer, 0, to);
}
void operator delete(void *pointer, size_t size) noexcept {
  operator delete(pointer, size, kUsual);
}
void operator delete(void *pointer) noexcept {
  operator delete(pointer, 0, kUsual);
}
