// Patterns and folds as culprits.

#ifndef MLIRFUZZ_EXECUTE_REWRITES_H
#define MLIRFUZZ_EXECUTE_REWRITES_H

#include "mlirfuzz/Case/Pipeline.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Fault/Fault.h"
#include "mlirfuzz/Fault/Probe.h"

namespace mlirfuzz {

struct BlamedRewrite {
  bool isFold = false;
  /// The pattern's class, if it has one, and the op that was rewritten.
  std::string pattern, op;

  /// For what the probe's `rewriteHook` is given.
  static BlamedRewrite of(mlir::Operation &op,
                          const mlir::tracing::Action *pattern);

  /// Makes it the culprit of `fault`, but leaves the signature and the title.
  void takeBlameFor(Fault &fault) const;

  auto operator<=>(const BlamedRewrite &) const = default;

  void fields(this auto &self, auto visit) {
    visit("is_fold", self.isFold);
    visit("pattern", self.pattern);
    visit("op", self.op);
  }
};

/// Runs the passes on `root`, and returns the rewrite that applies again and
/// again; none if they end by themselves.
std::optional<BlamedRewrite> findEndlessRewrite(Workspace &workspace,
                                                const Pipeline &pipeline,
                                                mlir::Operation *root);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_REWRITES_H
