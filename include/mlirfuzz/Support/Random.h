// Seeded random choices. One seed gives one sequence on every platform.

#ifndef MLIRFUZZ_SUPPORT_RANDOM_H
#define MLIRFUZZ_SUPPORT_RANDOM_H

#include "mlirfuzz/Support/LLVM.h"

#include <random>

namespace mlirfuzz {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t bits() { return engine(); }
  /// A number in [0, bound). `bound` must be positive.
  size_t below(size_t bound) { return engine() % bound; }
  /// A number in [low, high].
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(below(high - low + 1));
  }
  /// A number in [0, 1).
  double fraction() { return static_cast<double>(engine() >> 11) * 0x1p-53; }
  bool oneIn(size_t count) { return below(count) == 0; }

  /// An element of `range`, which must not be empty.
  template <typename Range>
  decltype(auto) pick(Range &&range) {
    auto begin = std::begin(range);
    return *std::next(begin, below(std::distance(begin, std::end(range))));
  }
  template <typename T>
  T pick(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }

  /// An index below `count`, in proportion to `weight`; `count` if all are 0.
  size_t weighted(size_t count, function_ref<double(size_t)> weight) {
    SmallVector<double, 64> sums;
    double total = 0;
    for (size_t index = 0; index < count; ++index)
      sums.push_back(total += weight(index));
    return llvm::upper_bound(sums, fraction() * total) - sums.begin();
  }

  template <typename Range>
  void shuffle(Range &range) {
    llvm::shuffle(std::begin(range), std::end(range), engine);
  }

private:
  std::mt19937_64 engine;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_RANDOM_H
