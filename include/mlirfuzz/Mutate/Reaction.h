// What the passes have made of an input, as far as that helps to choose the
// next passes for it. It is plain data, so it can lie in shared memory.

#ifndef MLIRFUZZ_MUTATE_REACTION_H
#define MLIRFUZZ_MUTATE_REACTION_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/xxhash.h"

#include <array>

namespace mlirfuzz {

/// A few names of ops, as hashes. It takes no more once it is full.
class OpNames {
public:
  static uint64_t hashOf(StringRef name) { return llvm::xxh3_64bits(name); }

  ArrayRef<uint64_t> hashes() const { return {items.data(), count}; }
  bool contains(StringRef name) const {
    return llvm::is_contained(hashes(), hashOf(name));
  }
  void insert(StringRef name) {
    if (count < items.size() && !contains(name))
      items[count++] = hashOf(name);
  }

private:
  std::array<uint64_t, 32> items{};
  size_t count = 0;
};

struct Reaction {

  /// The ops that the last pass has brought in. If it has changed the input
  /// without that, all that are left.
  OpNames made;
  /// How much the input has done that few others have; 1 for a new edge.
  double novelty = 0;
  /// How long it has run.
  double seconds = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_REACTION_H
