#include "mlirfuzz/Engine/RareCrashes.h"

namespace mlirfuzz {

/// A parent is picked for the rarest of this many crashes.
static constexpr int kCandidates = 6;
/// Each second that its mutants take counts as this many hits, since some
/// crashes never come again.
static constexpr double kHitsOfSecond = 150;

uint32_t RareCrashes::count(uint64_t place, StringRef input) {
  Entry &entry = crashes[place];
  if (!entry.hits || input.size() < entry.shortest.size())
    entry.shortest = input;
  return entry.hits++;
}

StringRef RareCrashes::pick(Random &random) {
  if (crashes.empty())
    return "";
  double least = HUGE_VAL;
  for (int count = 0; count < kCandidates; ++count) {
    size_t index = random.below(crashes.size());
    const Entry &entry = crashes.begin()[index].second;
    if (double effort = entry.hits + kHitsOfSecond * entry.seconds;
        effort < least) {
      least = effort;
      picked = index;
    }
  }
  return crashes.begin()[picked].second.shortest;
}

} // namespace mlirfuzz
