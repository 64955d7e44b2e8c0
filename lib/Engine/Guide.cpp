#include "mlirfuzz/Engine/Guide.h"

#include "mlirfuzz/Case/TransformScript.h"

namespace mlirfuzz {

/// Matches and crashes are known by a hash, of which this many are told apart.
static constexpr size_t kSlots = 1 << 21;
/// A feature is rare until this many inputs have had it.
static constexpr uint32_t kRareHits = 2;
/// A second that ends in a fault counts as this many against the parent.
static constexpr double kCostOfFault = 4;

Guide::Guide(const Target &target, Scoreboard &scores, bool usesCoverage)
    : target(target), scores(scores), usesCoverage(usesCoverage),
      edges(coverageCounters().size()), matches(kSlots), crashes(kSlots) {
  auto add = [&](const Frontier *frontier, double prior, StringRef name) {
    sources.push_back(
        {frontier, prior, scores.add(Scoreboard::Strategy, name)});
  };
  add(nullptr, usesCoverage ? 3 : 7, "unguided");
  add(&crashes, 2, "from-rare-crash");
  if (!usesCoverage)
    return;
  add(&edges, 2, "from-rare-edge");
  add(&matches, 2, "from-rare-match");
}

StringRef Guide::pick(Random &random) {
  const Source &source =
      sources[random.weighted(sources.size(), [&](size_t index) {
        return sources[index].prior * scores.factor(sources[index].arm);
      })];
  current = source.frontier ? source.frontier->pick(random) : nullptr;
  scores.use(current ? source.arm : sources[0].arm);
  return current ? StringRef(current->input) : "";
}

/// Most of what a mutant does, its seed does too under the same passes, and
/// that is the better parent. But a mutant may have got a script that its seed
/// lacks.
std::string Guide::parentFor(StringRef input, const Seed *seed) const {
  std::optional<Case> testCase =
      seed ? llvm::expectedToOptional(target.decode(input)) : std::nullopt;
  if (!testCase || runsScript(testCase->pipeline))
    return input.str();
  testCase->body = seed->testCase.body;
  return target.encode(std::move(*testCase));
}

bool Guide::learn(StringRef input, const Seed *seed, const RunResult &result,
                  double seconds) {
  if (current)
    current->seconds += seconds * (result.hasFault() ? kCostOfFault : 1);
  for (uint32_t edge : result.edgesOfReading)
    edges.ignore(edge);
  if (result.type == RunResult::Crash)
    return crashes.count(result.key.place % kSlots,
                         std::make_shared<Frontier::Parent>(input.str())) <
           kRareHits;
  if (result.hasFault() || !usesCoverage)
    return false;

  auto parent = std::make_shared<Frontier::Parent>(parentFor(input, seed));
  uint32_t least = kRareHits;
  for (uint32_t match : result.matches)
    least = std::min(least, matches.count(match % kSlots, parent));
  for (Feature feature : result.features)
    least = std::min(least, edges.count(edgeOf(feature), parent));
  return least < kRareHits;
}

} // namespace mlirfuzz
