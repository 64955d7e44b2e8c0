#include "mlirfuzz/Execute/Rewrites.h"

#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/CppName.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;

namespace mlirfuzz {

/// No reduced case needs this many rewrites.
static constexpr size_t kEndless = 400;

BlamedRewrite BlamedRewrite::of(Operation &op, const tracing::Action *pattern) {
  return {!pattern, pattern ? bareName(patternOf(*pattern)) : "",
          printable(op.getName().getStringRef())};
}

void BlamedRewrite::takeBlameFor(Fault &fault) const {
  fault.activity.op = op;
  fault.activity.pattern = pattern;
  fault.activity.folded = isFold;

  fault.blame.sort = isFold ? Culprit::Folder : Culprit::Pattern;
  fault.blame.culprit = isFold                       ? "the folder of " + op
                        : isNamelessPattern(pattern) ? "a pattern for " + op
                                                     : pattern;
}

std::optional<BlamedRewrite> findEndlessRewrite(Workspace &workspace,
                                                const Pipeline &pipeline,
                                                Operation *root) {
  std::map<BlamedRewrite, size_t> counts;
  size_t changes = 0;
  bool isInside = false;
  auto count = [&](Operation &op, const tracing::Action *pattern,
                   function_ref<void()> run) {
    // Once nothing is rewritten any more, the driver ends.
    if (changes >= kEndless)
      return;
    if (isInside)
      return run();
    BlamedRewrite rewrite = BlamedRewrite::of(op, pattern);
    OperationFingerPrint before(root);
    llvm::SaveAndRestore inside(isInside, true);
    run();
    // A fold need not change anything to say that it has.
    if (pattern ? OperationFingerPrint(root) != before : probe().hasFolded) {
      ++changes;
      ++counts[rewrite];
    }
  };
  llvm::SaveAndRestore<decltype(rewriteHook)> hook(rewriteHook, count);
  std::ignore = workspace.runPasses(pipeline, root);
  if (changes < kEndless)
    return std::nullopt;
  return llvm::max_element(counts, llvm::less_second())->first;
}

} // namespace mlirfuzz
