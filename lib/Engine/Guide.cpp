#include "mlirfuzz/Engine/Guide.h"

#include "mlirfuzz/Case/TransformScript.h"

namespace mlirfuzz {

/// Matches and crashes are known by a hash, of which this many are told apart.
static constexpr size_t kSlots = 1 << 21;
/// What a run has done, against a new edge. A crash foretells further crashes
/// far better than coverage does.
static constexpr double kNewCrash = 25, kSecondCrash = 2, kNewMatch = 0.2;
/// A second that ends in a fault counts as this many against the parent.
static constexpr double kCostOfFault = 4;

Guide::Guide(const Target &target, Scoreboard &scores, bool usesCoverage)
    : target(target), scores(scores), usesCoverage(usesCoverage),
      matches(kSlots), crashes(kSlots) {
  auto add = [&](const Frontier *frontier, double prior, StringRef name) {
    sources.push_back(
        {frontier, prior, scores.add(Scoreboard::Strategy, name)});
  };
  add(nullptr, usesCoverage ? 5 : 7, "unguided");
  add(&crashes, 3, "from-rare-crash");
  if (usesCoverage)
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

double Guide::learn(StringRef input, const Seed *seed, const RunResult &result,
                    const Feedback &feedback) {
  if (current)
    current->seconds +=
        feedback.seconds * (result.hasFault() ? kCostOfFault : 1);
  if (result.type == RunResult::Crash) {
    // An input that crashes the verifier cannot be edited.
    uint32_t before =
        crashes.count(result.key.place % kSlots,
                      result.stage >= Stage::Pass
                          ? std::make_shared<Frontier::Parent>(input.str())
                          : nullptr);
    return before == 0 ? kNewCrash : before == 1 ? kSecondCrash : 0;
  }
  if (result.hasFault() || !usesCoverage)
    return 0;

  bool hasNewMatch = false;
  if (!result.matches.empty()) {
    auto parent = std::make_shared<Frontier::Parent>(parentFor(input, seed));
    for (uint32_t match : result.matches)
      hasNewMatch |= matches.count(match % kSlots, parent) == 0;
  }
  return feedback.isNewCoverage + kNewMatch * hasNewMatch;
}

} // namespace mlirfuzz
