// Inputs often come in a row with the same body, and with passes that begin as
// an earlier input's did. This keeps them from being parsed and run again.

#ifndef MLIRFUZZ_ENGINE_RECENTIR_H
#define MLIRFUZZ_ENGINE_RECENTIR_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Case/IR.h"

namespace mlirfuzz {

class RecentIR {
public:
  struct State {
    /// The steps that have made `root` of the body.
    std::vector<PassStep> steps;
    OwnedOp root;
  };

  /// The input of the last step of `testCase`, or else that of its first; null
  /// if neither is here.
  const State *find(const Case &testCase) const;

  /// Keeps a copy of what `steps` have made of the body of `testCase`.
  void add(const Case &testCase, ArrayRef<PassStep> steps,
           mlir::Operation *root);

private:
  bool isOf(const Case &testCase) const;

  std::string body;
  unsigned flags = 0;
  /// The input, and the latest output.
  std::optional<State> input, output;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_RECENTIR_H
