#include "Tally.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/Passes.h"

#include <TallyOpsDialect.h.inc>

#include <TallyOpsDialect.cpp.inc>
#define GET_OP_CLASSES
#include <TallyOps.h.inc>
#define GET_OP_CLASSES
#include <TallyOps.cpp.inc>

using namespace mlir;

void tally::TallyDialect::initialize() { addOperations<SumOp, NegateOp>(); }

OpFoldResult tally::SumOp::fold(FoldAdaptor) {
  // The planted wrong fold: only a sum of one term is that term.
  if (!getTerms().empty() && llvm::all_equal(getTerms()))
    return getTerms().front();
  return nullptr;
}

static void lowerSum(tally::SumOp sum, IRRewriter &rewriter) {
  rewriter.setInsertionPoint(sum);
  // The planted crash: a sum may have no terms.
  Value total = sum.getTerms().front();
  for (Value term : sum.getTerms().drop_front())
    total = arith::AddIOp::create(rewriter, sum.getLoc(), total, term);
  rewriter.replaceOp(sum, total);
}

namespace {
struct LowerSums : PassWrapper<LowerSums, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerSums)
  StringRef getArgument() const override { return "tally-lower-sums"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](tally::SumOp sum) { lowerSum(sum, rewriter); });
  }
};
} // namespace

void tally::registerAll(DialectRegistry &registry) {
  registry.insert<TallyDialect, arith::ArithDialect, func::FuncDialect>();
  PassRegistration<LowerSums>();
  registerCanonicalizerPass();
}
