#include "mlirfuzz/Engine/Coverage.h"

#include "llvm/ADT/bit.h"

namespace mlirfuzz {

// These are set before any constructor of this file would run.
static uint8_t *countersBegin, *countersEnd;
static const CoveragePoint *pointsBegin, *pointsEnd;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __wrap___sanitizer_cov_8bit_counters_init(uint8_t *begin,
                                                          uint8_t *end) {
  countersBegin = begin;
  countersEnd = end;
}

extern "C" void __wrap___sanitizer_cov_pcs_init(const CoveragePoint *begin,
                                                const CoveragePoint *end) {
  pointsBegin = begin;
  pointsEnd = end;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

llvm::MutableArrayRef<uint8_t> coverageCounters() {
  return {countersBegin, countersEnd};
}

ArrayRef<CoveragePoint> coveragePoints() { return {pointsBegin, pointsEnd}; }

std::vector<Feature> takeFeatures() {
  std::vector<Feature> features;
  features.reserve(4096);
  auto take = [&](uint8_t *counter) {
    features.push_back((counter - countersBegin) << 3 |
                       (llvm::bit_width(*counter) - 1));
    *counter = 0;
  };
  // Nearly all counters are zero, so look at many at once.
  constexpr size_t words = 4, stride = words * sizeof(uint64_t);
  uint8_t *block = countersBegin;
  for (; block + stride <= countersEnd; block += stride) {
    uint64_t bits[words];
    __builtin_memcpy_inline(bits, block, stride);
    if (!(bits[0] | bits[1] | bits[2] | bits[3]))
      continue;
    for (size_t word = 0; word < words; ++word)
      while (bits[word]) {
        int byte = llvm::countr_zero(bits[word]) / 8;
        bits[word] &= ~(uint64_t(0xff) << byte * 8);
        take(block + word * sizeof(uint64_t) + byte);
      }
  }
  for (; block < countersEnd; ++block)
    if (*block)
      take(block);
  return features;
}

void setCounters(llvm::MutableArrayRef<uint8_t> counters,
                 ArrayRef<Feature> features) {
  for (Feature feature : features)
    counters[feature >> 3] = 1 << (feature & 7);
}

} // namespace mlirfuzz
