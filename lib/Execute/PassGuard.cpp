#include "PassGuard.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/Hooks.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace mlirfuzz {

static std::string refusal;

template <typename Passes>
static bool isAllowed(Passes &passes) {
  if (refusal.empty()) {
    std::string printed;
    llvm::raw_string_ostream os(printed);
    passes.printAsTextualPipeline(os);
    refusal = toString(checkSafeToRun(printed));
  }
  return refusal.empty();
}

void guardPassManagers() {
  passManagerHook = [](PassManager &manager, auto run) {
    return isAllowed(manager) ? run() : failure();
  };
}

bool mayRun(const tracing::Action &action) {
  const auto *execution = dyn_cast<PassExecutionAction>(&action);
  bool isInsidePass = probe().stage == Stage::Pass && !probe().pass.empty();
  if (execution && isInsidePass)
    return isAllowed(const_cast<Pass &>(execution->getPass()));
  return !execution || refusal.empty();
}

std::string takeRefusal() { return std::exchange(refusal, {}); }

} // namespace mlirfuzz
