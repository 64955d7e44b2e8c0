// Inputs that crash, as parents for mutation: near one crash there are often
// others. A parent is picked for a crash that few inputs have had. Its mutants
// raise that count, so the effort spreads evenly over the crashes.

#ifndef MLIRFUZZ_ENGINE_RARECRASHES_H
#define MLIRFUZZ_ENGINE_RARECRASHES_H

#include "mlirfuzz/Support/LLVM.h"
#include "mlirfuzz/Support/Random.h"

#include "llvm/ADT/MapVector.h"

namespace mlirfuzz {

class RareCrashes {
public:
  /// Counts an input that crashes at `place`, and keeps it if it is the
  /// shortest. Returns how many did before.
  uint32_t count(uint64_t place, StringRef input);

  /// Empty if there is none.
  StringRef pick(Random &random);
  /// Charges the parent that was picked last with the time of a mutant.
  void charge(double seconds) {
    crashes.begin()[picked].second.seconds += seconds;
  }

private:
  struct Entry {
    std::string shortest;
    uint32_t hits = 0;
    /// The time that the mutants of its inputs have taken.
    double seconds = 0;
  };
  llvm::MapVector<uint64_t, Entry> crashes;
  size_t picked = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_RARECRASHES_H
