#include "mlirfuzz/Engine/PassWatch.h"

#include "mlirfuzz/Case/IR.h"

using namespace mlir;

namespace mlirfuzz {

/// No further pass runs on a larger output.
static constexpr size_t kMaxOpsOfChain = 48;

PassWatch::Census PassWatch::censusOf(Operation *root) {
  Census census;
  root->walk([&](Operation *op) { ++census[op->getName()]; });
  return census;
}

OpNames PassWatch::madeIn(Operation *output) const {
  OpNames made;
  if (OperationFingerPrint(output) == fingerprint ||
      countOps(output) > kMaxOpsOfChain)
    return made;
  Census after = censusOf(output);
  for (auto [name, count] : after)
    if (before.lookup(name) < count)
      made.insert(name.getStringRef());
  if (made.hashes().empty())
    for (OperationName name : after.keys())
      made.insert(name.getStringRef());
  return made;
}

} // namespace mlirfuzz
