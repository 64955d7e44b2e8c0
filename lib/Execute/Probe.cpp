#include "mlirfuzz/Execute/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr llvm::StringLiteral kStageNames[] = {
    "setup",         "parse", "verify",     "pass",
    "verify-output", "print", "round-trip", "done"};

StringRef stageName(Stage stage) {
  return kStageNames[static_cast<size_t>(stage)];
}

std::optional<Stage> parseStage(StringRef name) {
  const auto *found = llvm::find(kStageNames, name);
  if (found == std::end(kStageNames))
    return std::nullopt;
  return static_cast<Stage>(found - kStageNames);
}

Probe &probe() {
  static Probe current;
  return current;
}

void Probe::print(raw_ostream &os) const {
  os << "mlirfuzz: stage " << stageName(stage) << "\nmlirfuzz: pass " << pass
     << "\nmlirfuzz: " << (folding ? "folded " : "op ") << op << "\n";
  // The parser notes here which op's syntax it is reading.
  if (const void *entry = llvm::SavePrettyStackState()) {
    os << "mlirfuzz: inside ";
    static_cast<const llvm::PrettyStackTraceEntry *>(entry)->print(os);
  }
  if (!pattern)
    return;
  os << "mlirfuzz: action ";
  pattern->print(os);
  os << "\n";
}

static void watchPass(function_ref<void()> run, StringRef name) {
  // Adaptors have no name; the passes inside them report for themselves.
  if (name.empty())
    return run();
  Probe outer = probe();
  probe() = {Stage::Pass, name};
  run();
  bool isInsidePass = outer.stage == Stage::Pass && !outer.pass.empty();
  probe() = isInsidePass ? outer : Probe{Stage::VerifyOutput, name};
}

static void watchPattern(function_ref<void()> run,
                         const tracing::Action &action) {
  Probe &current = probe();
  if (!current.pattern)
    current.op = "";
  Probe outer = current;
  current.pattern = &action;
  current.op = cast<Operation *>(action.getContextIRUnits().front())
                   ->getName()
                   .getStringRef();
  current.folding = false;
  run();
  current = outer;
}

void attachProbe(MLIRContext &context) {
  context.registerActionHandler(
      [](function_ref<void()> run, const tracing::Action &action) {
        if (isa<ApplyPatternAction>(action))
          watchPattern(run, action);
        else if (const auto *pass = dyn_cast<PassExecutionAction>(&action))
          watchPass(run, pass->getPass().getArgument());
        else
          run();
      });
}

/// A bad fold often shows only in the driver, after the folder has returned. So
/// the op stays in the probe until the next fold or pattern. Constants do not:
/// folding one is how its value is read.
static LogicalResult watchFold(Operation *op,
                               function_ref<LogicalResult()> run) {
  Probe &current = probe();
  Probe outer = current;
  bool isInner = current.pattern || current.insideFolder ||
                 op->hasTrait<OpTrait::ConstantLike>();
  current.op = op->getName().getStringRef();
  current.folding = current.insideFolder = true;
  LogicalResult result = run();
  current.insideFolder = false;
  if (isInner)
    current = outer;
  else if (failed(result))
    current.op = "";
  return result;
}

// MLIR has no action for folding, so the linker sends the calls of
// Operation::fold here (--wrap).
using FoldResults = SmallVectorImpl<OpFoldResult>;
LogicalResult realFold(Operation *, FoldResults &) asm("__real_" MLIRFUZZ_FOLD);
LogicalResult wrapFold(Operation *, FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD);
LogicalResult realFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__real_" MLIRFUZZ_FOLD_OPERANDS);
LogicalResult wrapFold(Operation *, ArrayRef<Attribute>,
                       FoldResults &) asm("__wrap_" MLIRFUZZ_FOLD_OPERANDS);

LogicalResult wrapFold(Operation *op, FoldResults &results) {
  return watchFold(op, [&] { return realFold(op, results); });
}

LogicalResult wrapFold(Operation *op, ArrayRef<Attribute> operands,
                       FoldResults &results) {
  return watchFold(op, [&] { return realFold(op, operands, results); });
}

} // namespace mlirfuzz
