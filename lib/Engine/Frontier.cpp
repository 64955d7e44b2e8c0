#include "mlirfuzz/Engine/Frontier.h"

namespace mlirfuzz {

/// A parent is picked for the rarest of this many features.
static constexpr int kCandidates = 6;
/// Each second that its mutants take counts as this many hits. Some features,
/// such as the set-up of a pass, never come again.
static constexpr double kHitsOfSecond = 150;

void Frontier::offer(uint32_t feature, const std::shared_ptr<Parent> &parent) {
  std::shared_ptr<Parent> &kept = shortest[feature];
  if (!kept || parent->input.size() < kept->input.size())
    kept = parent;
}

std::shared_ptr<Frontier::Parent> Frontier::pick(Random &random) const {
  std::shared_ptr<Parent> picked;
  double least = HUGE_VAL;
  for (int count = 0; count < kCandidates && !shortest.empty(); ++count) {
    const auto &[feature, parent] = random.pick(shortest);
    if (double effort = hits[feature] + kHitsOfSecond * parent->seconds;
        effort < least) {
      least = effort;
      picked = parent;
    }
  }
  return picked;
}

} // namespace mlirfuzz
