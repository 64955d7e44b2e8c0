#include "mlirfuzz/Engine/PassWatch.h"

#include "mlirfuzz/Case/IR.h"
#include "mlirfuzz/Engine/Traits.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/PrivateState.h"

#include "mlir/IR/PatternMatch.h"

using namespace mlir;

namespace mlirfuzz {

/// No further pass runs on a larger output.
static constexpr size_t kMaxOpsOfChain = 48;

PassWatch::PassWatch(Operation *input, RunResult &result)
    : result(result), before(censusOf(input)), fingerprint(input) {

  patternObserver = *this;
}

PassWatch::~PassWatch() { patternObserver = nullptr; }

PassWatch::Census PassWatch::censusOf(Operation *root) {
  Census census;
  root->walk([&](Operation *op) { ++census[op->getName()]; });
  return census;
}

void PassWatch::operator()(Operation &op, const tracing::Action &action) {
  // A pattern for any op at all says nothing about this one.
  const Pattern &pattern = appliedPattern(action);
  if (!pattern.getRootKind() && !pattern.getRootInterfaceID() &&
      !pattern.getRootTraitID())
    return;

  llvm::hash_code place =
      llvm::hash_combine(pattern.getDebugName().data(), op.getName());
  forEachTypeTrait(&op, [&](uint64_t trait) {
    // A set of numbers keeps the two largest for itself.
    auto hash = static_cast<uint32_t>(llvm::hash_combine(place, trait)) >> 1;
    if (seen.insert(hash).second)
      result.matches.push_back(hash);
  });
}

bool PassWatch::compareWith(Operation *output) {
  if (OperationFingerPrint(output) == fingerprint ||
      countOps(output) > kMaxOpsOfChain)
    return false;
  Census after = censusOf(output);
  for (auto [name, count] : after)
    if (before.lookup(name) < count)
      result.made.insert(name.getStringRef());
  if (result.made.hashes().empty())
    for (OperationName name : after.keys())
      result.made.insert(name.getStringRef());
  return true;
}

} // namespace mlirfuzz
