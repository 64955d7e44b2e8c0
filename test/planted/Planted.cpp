// A pass with one fault of each kind, which an op's `fault` attribute selects,
// and with one that only coverage feedback leads to.

#include "Planted.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SparseTensor/Utils/Merger.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace mlir;
using namespace planted;

static volatile int64_t sink;

// The faults are not optimized, so that they stay as they are written.
#pragma clang optimize off

static void plantedAssertion() { assert(sink == -1 && "planted assertion"); }
static void plantedUnreachable() { llvm_unreachable("planted unreachable"); }
static void plantedFatal() {
  llvm::report_fatal_error("planted fatal error 17");
}
static void plantedNull() { sink = *keep(nullptr) != 0; }
static void plantedOverflow() { sink = (sink | INT64_MAX) + (sink | 1); }
static void plantedHugeAllocation() { pointer = new char[size_t(1) << 33]; }

static void plantedUseAfterFree() {
  delete[] keep(new char[8]);
  sink = *pointer != 0;
}

static void plantedLeak() {
  for (int count = 0; count < 16; ++count)
    pointer = new char[100];
}

static void plantedHang() {
  while (sink != -1)
    sink = 0;
}

static void plantedGrowth() {
  constexpr size_t size = 64 << 20;
  while (sink != -1)
    std::ignore = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
}

static void plantedRecursion() {
  if (sink != -1)
    plantedRecursion();
  sink = 0;
}

static void plantedPong();
static void plantedPing() {
  if (sink != -1)
    plantedPong();
}
static void plantedPong() { plantedPing(); }

static void plantedDeadlock() {
  while (sink != -1)
    pause();
}

/// Fails only in the process that gets to remove this file.
static void plantedChance() {
  assert(unlink("fail-once") != 0 && "planted chance");
}

/// No chain of mutations that libFuzzer makes in one go is long enough for
/// this.
static void plantedPuzzle(ArrayRef<int64_t> values) {
  if (values.size() == 7)
    if (values[0] == 0)
      if (values[1] == -1)
        if (values[2] == 1)
          if (values[3] == 0)
            if (values[4] == -1)
              if (values[5] == 1)
                if (values[6] == 0)
                  llvm::report_fatal_error("the puzzle is solved");
}

/// Breaks an assertion of a small library that no profile has. Without the
/// assertion, nothing happens.
static void plantedOutsideProfile() {
  using sparse_tensor::TensorExp;
  sink = TensorExp(TensorExp::Kind::kTensor, 0, 0, {}, nullptr, {}).tensor;
}

#pragma clang optimize on

namespace {
struct PlantedPass : PassWrapper<PlantedPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedPass)
  StringRef getArgument() const override { return "planted"; }

  void visit(Operation *op) {
    static constexpr std::pair<StringLiteral, void (*)()> faults[] = {
        {"assertion", plantedAssertion}, {"unreachable", plantedUnreachable},
        {"fatal", plantedFatal},         {"null", plantedNull},
        {"overflow", plantedOverflow},   {"huge", plantedHugeAllocation},
        {"freed", plantedUseAfterFree},  {"leak", plantedLeak},
        {"hang", plantedHang},           {"growth", plantedGrowth},
        {"recursion", plantedRecursion}, {"chance", plantedChance},
        {"ping-pong", plantedPing},      {"deadlock", plantedDeadlock}};
    if (auto values = op->getAttrOfType<DenseI64ArrayAttr>("puzzle"))
      plantedPuzzle(values.asArrayRef());
    auto fault = op->getAttrOfType<StringAttr>("fault");
    if (!fault || planted::isFixed(fault))
      return markAllAnalysesPreserved();
    for (auto [name, run] : faults)
      if (fault == name)
        run();
    if (fault.getValue().starts_with("outside"))
      plantedOutsideProfile();
    if (fault == "outside-and-null")
      plantedNull();
    OpBuilder builder(op);
    if (fault == "invalid")
      func::ReturnOp::create(builder, op->getLoc());
    if (fault == "undeclared" && op->getNumOperands())
      math::AbsIOp::create(builder, op->getLoc(), op->getOperand(0).getType(),
                           op->getOperand(0));
  }

  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (op->hasAttr("fault") || op->hasAttr("puzzle"))
        ops.push_back(op);
    });
    if (ops.empty())
      markAllAnalysesPreserved();
    for (Operation *op : ops)
      visit(op);
  }
};
} // namespace

static const PassRegistration<PlantedPass> registration;
