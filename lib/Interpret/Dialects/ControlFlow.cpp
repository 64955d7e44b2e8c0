// The rules of the cf dialect.

#include "../Rules.h"

using namespace mlir;

namespace mlirfuzz {

void addControlFlowRules(Semantics &table) {
  table.add("cf.br", [](Machine &machine, Operation *) {
    machine.takeSuccessor(0);
    return Data();
  });
  table.add("cf.cond_br", [](Machine &machine, Operation *op) {
    machine.takeSuccessor(machine.truth(machine.scalar(op->getOperand(0))) ? 0
                                                                           : 1);
    return Data();
  });
  table.add("cf.switch", [](Machine &machine, Operation *op) {
    const APInt &flag = machine.decide(machine.scalar(op->getOperand(0)));
    unsigned successor = 0;
    if (auto cases = op->getAttrOfType<DenseIntElementsAttr>("case_values"))
      for (auto [index, value] : llvm::enumerate(cases.getValues<APInt>()))
        if (APInt::isSameValue(value, flag)) {
          if (successor)
            machine.unsettled("two cases for one value");
          successor = successor ? successor : index + 1;
        }
    machine.takeSuccessor(successor);
    return Data();
  });
  table.add("cf.assert", [](Machine &machine, Operation *op) {
    machine.require(machine.truth(machine.scalar(op->getOperand(0))),
                    "an assertion fails");
    return Data();
  });
}

} // namespace mlirfuzz
