#include "mlirfuzz/Fault/Probe.h"

#include "mlirfuzz/Internals/Hooks.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

Probe &probe() {
  static Probe current;
  return current;
}

template <size_t Size>
static void copyName(StringRef name, char (&to)[Size]) {
  *llvm::copy(name.take_front(Size - 1), to) = '\0';
}

void ProbeSnapshot::take() {
  const Probe &current = probe();
  stage = current.stage;
  folded = current.folding && !current.op.empty();
  copyName(current.pass, pass);
  copyName(current.op, op);
  copyName(current.oracle, oracle);
  copyName(current.form, form);
  copyName(current.pattern ? patternOf(*current.pattern) : "", pattern);
  if (StringRef parsed = opBeingParsed(); !parsed.empty())
    copyName(parsed, op);
}

Activity ProbeSnapshot::activity() const {
  return {stage, pass, pattern, printable(op), folded, oracle, form};
}

uint64_t ProbeSnapshot::hash() const {
  // Under a pattern, the op is no part of a signature.
  uint64_t hash = static_cast<uint64_t>(stage);
  for (StringRef name : {pass, pattern, folded || !*pattern ? op : "", form})
    hash = hash * 31 + llvm::xxh3_64bits(name);
  return hash;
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
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  Probe &current = probe();
  if (!current.pattern)
    current.op = "";
  Probe outer = current;
  current.pattern = &action;
  current.op = op->getName().getStringRef();
  current.folding = false;
  run();
  current = outer;
}

void runWithProbe(function_ref<void()> run, const tracing::Action &action) {
  if (rewriteHook && isa<ApplyPatternAction>(action))
    rewriteHook(*cast<Operation *>(action.getContextIRUnits().front()), &action,
                run);
  else if (isa<ApplyPatternAction>(action))
    watchPattern(run, action);
  else if (const auto *pass = dyn_cast<PassExecutionAction>(&action);
           pass && !rewriteHook)
    watchPass(run, pass->getPass().getArgument());
  else
    run();
}

/// A bad fold often shows only in the driver, after the folder has returned. So
/// the op stays in the probe until the next fold or pattern. Constants do not:
/// folding one is how its value is read.
static LogicalResult watchFold(Operation &op,
                               function_ref<LogicalResult()> run) {
  if (rewriteHook && !op.hasTrait<OpTrait::ConstantLike>()) {
    LogicalResult result = failure();
    rewriteHook(op, nullptr, [&] {
      result = run();
      probe().hasFolded = succeeded(result);
    });
    return result;
  }
  Probe &current = probe();
  Probe outer = current;
  bool isInner = current.pattern || current.insideFolder ||
                 op.hasTrait<OpTrait::ConstantLike>();
  current.op = op.getName().getStringRef();
  current.folding = current.insideFolder = true;
  LogicalResult result = run();
  current.insideFolder = false;
  if (isInner)
    current = outer;
  else if (failed(result))
    current.op = "";
  return result;
}

void probeFolds() { foldHook = watchFold; }

} // namespace mlirfuzz
