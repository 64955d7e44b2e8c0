// The rules of the func dialect.

#include "../Rules.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

static Data call(Machine &machine, Operation *op) {
  auto name = dyn_cast_if_present<SymbolRefAttr>(
      cast<CallOpInterface>(op).getCallableForCallee());
  auto callee =
      name ? machine.program.symbols
                 .lookupNearestSymbolFrom<FunctionOpInterface>(op, name)
           : nullptr;
  if (!machine.supports(callee != nullptr, "an indirect call"))
    return {};
  return callee.isExternal()
             ? callExternal(machine, name.getLeafReference(), op)
             : machine.call(callee, machine.get(op->getOperands()));
}

void addFuncRules(Semantics &table) {
  table.addIgnored({"func.func"});
  table.addExits({"func.return"});
  table.add("func.call", call);
}

} // namespace mlirfuzz
