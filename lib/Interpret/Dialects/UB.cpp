// The rules of the ub dialect.

#include "../Rules.h"

using namespace mlir;

namespace mlirfuzz {

void addUBRules(Semantics &table) {
  table.add("ub.poison", [](Machine &machine, Operation *op) -> Data {
    return {machine.filled(op->getResult(0).getType(), Scalar::poison)};
  });
  table.add("ub.unreachable", [](Machine &machine, Operation *) {
    machine.require(false, "it is reached");
    return Data();
  });
}

} // namespace mlirfuzz
