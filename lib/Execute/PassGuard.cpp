#include "PassGuard.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Internals/Hooks.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

namespace mlirfuzz {

static std::string refusal;

static bool isAllowed(Error verdict) {
  std::string reason = toString(std::move(verdict));
  if (refusal.empty())
    refusal = std::move(reason);
  return refusal.empty();
}

void guardPassOptions() {
  passOptionsHook = [](llvm::cl::SubCommand &options, auto read) {
    if (failed(read()))
      return failure();
    for (const auto &[key, option] : options.OptionsMap)
      if (option->getNumOccurrences() && !isAllowed(checkSafeOption(key)))
        return failure();
    return success();
  };
}

bool mayRun(const tracing::Action &action) {
  const auto *execution = dyn_cast<PassExecutionAction>(&action);
  return !execution ||
         isAllowed(checkSafePass(execution->getPass().getArgument()));
}

std::string takeRefusal() { return std::exchange(refusal, {}); }

} // namespace mlirfuzz
