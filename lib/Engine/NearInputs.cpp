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
  bool isNew = tier == 0 && approach.isNewCoverage;
  if (tier < 2)
    for (uint64_t trait : approach.traits)
      isNew |= traits.insert(trait / 4 * 2 + tier).second;
  for (uint32_t edge : approach.edges)
    if (places[edge].hits++ == 0) {
      tiers[tierOf(aim.edges[edge].closeness)].push_back(edge);
      isNew = true;
    }
  if (!isNew && (origin != FromSeed || tier == 2))
    return false;
  for (uint32_t edge : approach.edges)
    places[edge].entries[origin].push_back(entries.size());
  entries.push_back({input.str()});
  return isNew;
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
  ArrayRef<uint32_t> candidates =
      place.entries[place.entries[wanted].empty() ? 1 - wanted : wanted];
  // A small input runs faster, and more of its edits hit the op that matters.
  auto cost = [](const Entry &entry) {
    return (entry.picks + 8) * static_cast<double>(entry.input.size());
  };
  Entry &one = entries[random.pick(candidates)],
        &other = entries[random.pick(candidates)];
  Entry &chosen = cost(one) < cost(other) ? one : other;
  ++chosen.picks;
  return chosen.input;
}

} // namespace mlirfuzz
