// Finds the pass, and the pattern or fold in it, after which a program is
// wrong.

#ifndef MLIRFUZZ_LIB_EXECUTE_ORACLES_BISECT_H
#define MLIRFUZZ_LIB_EXECUTE_ORACLES_BISECT_H

#include "mlirfuzz/Execute/Rewrites.h"
#include "mlirfuzz/Execute/Workspace.h"

namespace mlirfuzz {

/// Whether a program is wrong; none if that cannot be told.
using WrongTest = function_ref<std::optional<bool>(mlir::Operation *)>;

struct BlamedStep {
  const PassStep *step;
  /// What the step is given.
  OwnedOp input;
};

/// The first step whose output is wrong, or else the last.
BlamedStep findWrongStep(Workspace &workspace, const Pipeline &pipeline,
                         mlir::Operation *input, WrongTest isWrong);

/// The rewrite with which the step's output turns wrong. None if it is wrong
/// without any, or if the pass cannot be stopped halfway.
std::optional<BlamedRewrite> findWrongRewrite(Workspace &workspace,
                                              const BlamedStep &blamed,
                                              WrongTest isWrong);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_EXECUTE_ORACLES_BISECT_H
