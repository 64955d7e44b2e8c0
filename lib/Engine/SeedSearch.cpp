#include "mlirfuzz/Engine/SeedSearch.h"

namespace mlirfuzz {

/// First guesses. An input that runs a changed line gains 1.
static constexpr double kNamed = 3, kOfNamedDialect = 0.05, kAnyPass = 0.02,
                        kAnyOp = 0.002;

SeedSearch::SeedSearch(const SeedPool &seeds, const Aim &aim) {
  llvm::StringMap<size_t> indices;
  for (const Seed &seed : seeds.all()) {
    auto add = [&](StringRef name, bool isOp, double guess) {
      auto [entry, isNew] = indices.try_emplace(name, clues.size());
      if (isNew)
        clues.push_back({isOp, guess});
      clues[entry->second].seeds.push_back(&seed);
      ++clues[entry->second].left;
      cluesOfSeed[&seed].push_back(entry->second);
    };
    for (mlir::OperationName op : seed.ops)
      add(op.getStringRef(), /*isOp=*/true,
          llvm::is_contained(aim.ops, op.getStringRef()) ? kNamed
          : llvm::is_contained(aim.dialects, op.getDialectNamespace())
              ? kOfNamedDialect
              : kAnyOp);
    for (const PassStep &step : seed.testCase.pipeline.steps)
      add(step.name, /*isOp=*/false,
          llvm::is_contained(aim.passes, step.name) ? kNamed : kAnyPass);
    if (seed.ops.empty())
      add("", /*isOp=*/true, kAnyPass);
    if (!seed.isHarvested)
      own.push_back(&seed);
  }
  tried.insert_range(own);
}

const Seed *SeedSearch::next(Random &random) {
  if (!own.empty()) {
    const Seed *seed = own.back();
    own.pop_back();
    return seed;
  }
  while (true) {
    size_t index = random.weighted(clues.size(), [&](size_t at) {
      return clues[at].left ? clues[at].promise() : 0;
    });
    if (index == clues.size())
      return nullptr;
    for (Clue &clue = clues[index]; clue.left;) {
      size_t chosen = random.below(clue.left--);
      std::swap(clue.seeds[chosen], clue.seeds[clue.left]);
      if (tried.insert(clue.seeds[clue.left]).second)
        return clue.seeds[clue.left];
    }
  }
}

const Seed *SeedSearch::related(Random &random) const {
  size_t index = random.weighted(clues.size(), [&](size_t at) {
    return clues[at].isOp ? clues[at].promise() : 0;
  });
  return index < clues.size() ? random.pick(clues[index].seeds) : nullptr;
}

void SeedSearch::learn(const Seed &seed, double closeness) {
  for (size_t index : cluesOfSeed[&seed]) {
    clues[index].gain += closeness * closeness;
    ++clues[index].tries;
  }
}

} // namespace mlirfuzz
