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
  /// How many edges it has run in all. Unlike its time, that does not vary.
  size_t work = 0;
  std::vector<uint64_t> traits;
  bool hasFault = false;
};

class NearInputs {
public:
  explicit NearInputs(const Aim &aim) : aim(aim), places(aim.edges.size()) {}

  /// Seeds and their parts are kept apart from mutants, which grow ever odder.
  enum Origin : uint8_t { FromSeed, FromMutation, FromShrinking };

  /// Keeps an input that does something new near the change, and returns
  /// whether it does. In a changed function, it also keeps any seed, and the
  /// smallest input of each edge.
  bool offer(StringRef input, const Approach &approach, Origin origin);

  /// Prefers inputs with edges that are near the change and rarely run. Empty
  /// if there is no input yet.
  StringRef pick(Origin wanted, Random &random);

  /// An input that is the smallest of some edge in a changed function, and has
  /// not been cut down much yet. Empty if there is none.
  StringRef pickToShrink(Random &random);

private:
  struct Entry {
    std::string input;
    /// Of mutating and running it.
    double cost;
    double picks = 0;
    unsigned shrinks = 0;
  };
  struct Place {
    double hits = 0;
    /// The entries that run the edge, by origin.
    std::array<std::vector<uint32_t>, 2> entries;
    uint32_t smallest = 0;
  };
  const Aim &aim;
  std::vector<Entry> entries;
  std::vector<Place> places;
  /// The edges that have entries: in changed lines, changed functions, the
  /// rest.
  std::array<std::vector<uint32_t>, 3> tiers;
  llvm::DenseSet<uint64_t> traits;
  std::vector<uint32_t> toShrink;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_NEARINPUTS_H
