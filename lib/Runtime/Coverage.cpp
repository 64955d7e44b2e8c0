#include "mlirfuzz/Runtime/Coverage.h"

#include "llvm/ADT/bit.h"

namespace mlirfuzz {

// These are set before any constructor of this file would run.
static uint8_t *countersBegin, *countersEnd;
static const CoveragePoint *pointsBegin, *pointsEnd;

// NOLINTBEGIN(readability-identifier-naming)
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
// NOLINTEND(readability-identifier-naming)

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
  // Nearly all counters are zero, so look at a cache line of them at once.
  using Line = uint8_t __attribute__((ext_vector_type(64)));
  using Flags = bool __attribute__((ext_vector_type(64)));
  uint8_t *block = countersBegin;
  for (; block + sizeof(Line) <= countersEnd; block += sizeof(Line)) {
    Line line;
    __builtin_memcpy_inline(&line, block, sizeof(line));
    if (!__builtin_reduce_or(line))
      continue;
    for (auto set =
             __builtin_bit_cast(uint64_t, __builtin_convertvector(line, Flags));
         set; set &= set - 1)
      take(block + llvm::countr_zero(set));
  }
  for (; block < countersEnd; ++block)
    if (*block)
      take(block);
  return features;
}

void setCounters(llvm::MutableArrayRef<uint8_t> counters,
                 ArrayRef<Feature> features) {
  for (Feature feature : features)
    counters[edgeOf(feature)] = 1 << (feature & 7);
}

} // namespace mlirfuzz
