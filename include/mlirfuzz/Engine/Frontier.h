// The inputs that do what few others do, as parents for mutation.
//
// Most mutants run the same well-trodden code. This counts how many have had
// each feature, such as a crash, and keeps the shortest input that has it. A
// parent is then picked for a feature with a low count. Its mutants raise that
// count, so the effort spreads evenly over the features.

#ifndef MLIRFUZZ_ENGINE_FRONTIER_H
#define MLIRFUZZ_ENGINE_FRONTIER_H

#include "mlirfuzz/Support/LLVM.h"
#include "mlirfuzz/Support/Random.h"

#include "llvm/ADT/MapVector.h"

#include <memory>

namespace mlirfuzz {

class Frontier {
public:
  struct Parent {
    std::string input;
    /// The time that its mutants have taken.
    double seconds = 0;
  };

  /// Features are numbers below `size`.
  explicit Frontier(size_t size) : hits(size) {}

  /// Counts an input that has `feature`, and returns how many did before.
  /// `parent` is null if it is of no use as one.
  uint32_t count(uint32_t feature, const std::shared_ptr<Parent> &parent) {
    uint32_t before = hits[feature];
    hits[feature] += before < UINT32_MAX;
    if (before < kCommon && parent)
      offer(feature, parent);
    return before;
  }

  /// Null if no input has had any feature.
  std::shared_ptr<Parent> pick(Random &random) const;

private:
  static constexpr uint32_t kCommon = 256;

  void offer(uint32_t feature, const std::shared_ptr<Parent> &parent);

  std::vector<uint32_t> hits;
  llvm::MapVector<uint32_t, std::shared_ptr<Parent>> shortest;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_FRONTIER_H
