// Finds the seeds that reach a change, without running all of them first.
//
// Each op and each pass is a clue. The nearer the seeds with a clue have come,
// the sooner its other seeds are tried.

#ifndef MLIRFUZZ_ENGINE_SEEDSEARCH_H
#define MLIRFUZZ_ENGINE_SEEDSEARCH_H

#include "mlirfuzz/Engine/Aim.h"
#include "mlirfuzz/Mutate/SeedPool.h"

namespace mlirfuzz {

class SeedSearch {
public:
  SeedSearch(const SeedPool &seeds, const Aim &aim);

  /// A seed that has not run yet, the user's first; null if there is none.
  const Seed *next(Random &random);
  bool hasOwnSeedsLeft() const { return !own.empty(); }

  /// A seed with a promising op, even if it has run; null if there is none.
  const Seed *related(Random &random) const;

  void learn(const Seed &seed, double closeness);

private:
  struct Clue {
    bool isOp;
    /// The sum over its seeds that have run, and a first guess.
    double gain;
    std::vector<const Seed *> seeds;
    double tries = 0;
    /// The seeds from here on have been handed out.
    size_t left = 0;

    double promise() const { return gain / (tries + 1); }
  };
  std::vector<Clue> clues;
  llvm::DenseMap<const Seed *, SmallVector<size_t>> cluesOfSeed;
  llvm::DenseSet<const Seed *> tried;
  std::vector<const Seed *> own;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_SEEDSEARCH_H
