#include "mlirfuzz/Engine/NearInputs.h"

#include <cmath>

namespace mlirfuzz {

static size_t tierOf(double value) {
  return value >= closeness::kChangedLine       ? 0
         : value >= closeness::kChangedFunction ? 1
                                                : 2;
}

bool NearInputs::offer(StringRef input, const Approach &approach,
                       Origin origin) {
  // Most mutants of an input with a fault have that fault too.
  if (approach.hasFault)
    return false;
  size_t tier = tierOf(approach.closeness);
  double cost =
      static_cast<double>(input.size()) * static_cast<double>(approach.work);
  bool isNew = false, isSmallest = false;
  if (tier < 2)
    for (uint64_t trait : approach.traits)
      isNew |= traits.insert(trait / 4 * 2 + tier).second;
  for (uint32_t edge : approach.edges) {
    Place &place = places[edge];
    size_t tierOfEdge = tierOf(aim.edges[edge].closeness);
    bool isFirst = place.hits++ == 0;
    if (isFirst)
      tiers[tierOfEdge].push_back(edge);
    isNew |= isFirst;
    if (isFirst ||
        (tierOfEdge < 2 && cost < 0.85 * entries[place.smallest].cost)) {
      place.smallest = entries.size();
      isSmallest |= tierOfEdge < 2;
    }
  }
  if (!isNew && !isSmallest && (origin != FromSeed || tier == 2))
    return false;
  for (uint32_t edge : approach.edges)
    places[edge].entries[origin == FromMutation].push_back(entries.size());
  if (isSmallest)
    toShrink.push_back(entries.size());
  entries.push_back({input.str(), cost});
  return isNew;
}

StringRef NearInputs::pickToShrink(Random &random) {
  constexpr unsigned attempts = 10;
  if (toShrink.empty())
    return "";
  std::swap(random.pick(toShrink), toShrink.back());
  Entry &entry = entries[toShrink.back()];
  if (++entry.shrinks == attempts)
    toShrink.pop_back();
  return entry.input;
}

StringRef NearInputs::pick(Origin wanted, Random &random) {
  static constexpr double shares[] = {12, 7, 1};
  size_t tier = random.weighted(tiers.size(), [&](size_t at) {
    return tiers[at].empty() ? 0 : shares[at];
  });
  if (tier == tiers.size())
    return "";
  ArrayRef<uint32_t> edges = tiers[tier];
  const Place &place =
      places[edges[random.weighted(edges.size(), [&](size_t at) {
        double near = aim.edges[edges[at]].closeness;
        return near * near / std::sqrt(places[edges[at]].hits);
      })]];
  if (random.oneIn(3))
    return entries[place.smallest].input;
  ArrayRef<uint32_t> candidates =
      place.entries[place.entries[wanted].empty() ? 1 - wanted : wanted];
  // A small input runs faster, and more of its edits hit the op that matters.
  auto cost = [](const Entry &entry) { return (entry.picks + 8) * entry.cost; };
  Entry &one = entries[random.pick(candidates)],
        &other = entries[random.pick(candidates)];
  Entry &chosen = cost(one) < cost(other) ? one : other;
  ++chosen.picks;
  return chosen.input;
}

} // namespace mlirfuzz
