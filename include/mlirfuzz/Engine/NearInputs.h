// The inputs that have run changed code or come near it, to be mutated further.
// The engine's corpus would drown them among those that reach anything new.

#ifndef MLIRFUZZ_ENGINE_NEARINPUTS_H
#define MLIRFUZZ_ENGINE_NEARINPUTS_H

#include "mlirfuzz/Engine/Aim.h"
#include "mlirfuzz/Support/Random.h"

#include "llvm/ADT/DenseSet.h"

#include <array>

namespace mlirfuzz {

/// What one input has run of an Aim.
struct Approach {
  /// Indices into the aim's edges, and the greatest closeness of those.
  std::vector<uint32_t> edges;
  double closeness = 0;
  std::vector<uint64_t> traits;
  bool hasFault = false, isNewCoverage = false;
};

class NearInputs {
public:
  explicit NearInputs(const Aim &aim) : aim(aim), places(aim.edges.size()) {}

  /// Seeds are kept apart from their mutants, which grow ever odder.
  enum Origin : uint8_t { FromSeed, FromMutation };

  /// Keeps a seed if it enters a changed function, and any input that does
  /// something new near the change. Returns whether it does.
  bool offer(StringRef input, const Approach &approach, Origin origin);

  /// Prefers inputs with edges that are near the change and rarely run. Empty
  /// if there is no input yet.
  StringRef pick(Origin wanted, Random &random);

private:
  struct Entry {
    std::string input;
    double picks = 0;
  };
  struct Place {
    double hits = 0;
    /// The entries that run the edge, by origin.
    std::array<std::vector<uint32_t>, 2> entries;
  };
  const Aim &aim;
  std::vector<Entry> entries;
  std::vector<Place> places;
  /// The edges that have entries: in changed lines, changed functions, the
  /// rest.
  std::array<std::vector<uint32_t>, 3> tiers;
  llvm::DenseSet<uint64_t> traits;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_NEARINPUTS_H
