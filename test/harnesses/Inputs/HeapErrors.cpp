// Makes the memory error that its argument names, on the workers' heap.

#include "mlirfuzz/Runtime/QuickHeap.h"

#include <cstdlib>
#include <cstring>
#include <random>
#include <string_view>
#include <vector>

static volatile char sink;

/// Blocks of all sizes come and go, and must keep their contents.
static bool churn() {
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 random(1);
  std::vector<std::pair<unsigned char *, size_t>> blocks(500);
  for (int round = 0; round < 20000; ++round) {
    size_t index = random() % blocks.size();
    auto &[bytes, size] = blocks[index];
    size_t wanted = 1 + random() % (size_t(1) << random() % 17);
    // NOLINTNEXTLINE(bugprone-suspicious-realloc-usage)
    bytes = static_cast<unsigned char *>(realloc(bytes, wanted));
    for (size_t at = 0; at < std::min(size, wanted); ++at)
      if (bytes[at] != index % 256)
        return false;
    memset(bytes, static_cast<int>(index), size = wanted);
  }
  return true;
}

int main(int, char **argv) {
  mlirfuzz::quickHeapDelay = 1 << 20;
  if (!churn())
    return 3;
  std::string_view error = argv[1];
  auto *volatile block = static_cast<char *>(operator new(21));
  sink = block[error == "after" ? 21 : error == "before" ? -1 : 20];
  operator delete(block, error == "size" ? 8 : 21);
  // A block of that size must not take its place yet.
  void *volatile other = operator new(21);
  if (error == "freed")
    sink = *block;
  operator delete(error == "twice"   ? block
                  : error == "array" ? operator new[](21)
                                     : other);
}
