// Checks MLIR's integer range analysis against the values that really occur.

#ifndef MLIRFUZZ_REFINE_RANGES_H
#define MLIRFUZZ_REFINE_RANGES_H

#include "mlirfuzz/Interpret/Datum.h"

#include "mlir/Analysis/DataFlowFramework.h"

namespace mlirfuzz {

class RangeCheck {
public:
  explicit RangeCheck(mlir::Operation *root);

  struct Violation {
    /// The op that defines the value, or holds its block.
    StringRef op;
    std::string message;
  };
  /// Takes note of a value of a run. The first outside its range is kept: the
  /// operands of its op were still inside theirs.
  void watch(mlir::Value value, const Datum &datum);
  std::optional<Violation> take() { return std::exchange(first, {}); }

private:
  mlir::DataFlowSolver solver;
  bool isSolved;
  std::optional<Violation> first;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_REFINE_RANGES_H
