// Strategies on symbols, their visibility and the calls between them.

#include "mlirfuzz/Mutate/IR/Editor.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

static bool isSymbol(Operation *op) {
  return op->getAttrOfType<StringAttr>("sym_name") != nullptr;
}

static bool changeVisibility(Editor &editor) {
  Operation *symbol = editor.pickOp(isSymbol);
  if (!symbol)
    return false;
  Attribute visibility = editor.builder.getStringAttr(
      editor.random.pick({"private", "private", "nested", "public"}));
  if (symbol->getAttr("sym_visibility") == visibility)
    return false;
  symbol->setAttr("sym_visibility", visibility);
  return true;
}

/// Calls a function: from a new one, from another or from itself.
static bool addCall(Editor &editor) {
  auto callee =
      cast_if_present<FunctionOpInterface>(editor.pickOp([](Operation *op) {
        return op->getName().getStringRef() == "func.func" && isSymbol(op);
      }));
  if (!callee)
    return false;
  Operation *position = editor.random.oneIn(3) ? editor.pickPosition()
                                               : editor.addFunction(callee);
  if (!position)
    return false;
  auto arguments =
      llvm::map_to_vector(callee.getArgumentTypes(), [&](Type type) {
        return editor.anyValue(type, position);
      });
  Operation *call = editor.create(
      "func.call", position, arguments, callee.getResultTypes(),
      editor.builder.getNamedAttr("callee", SymbolRefAttr::get(callee)));
  if (!editor.random.oneIn(4))
    editor.keepAlive(call);
  if (editor.random.oneIn(2))
    SymbolTable::setSymbolVisibility(callee, SymbolTable::Visibility::Private);
  return true;
}

static bool makeDeclaration(Editor &editor) {
  Operation *function = editor.pickOp([](Operation *op) {
    return isa<FunctionOpInterface>(op) && op->getNumRegions() &&
           !op->getRegion(0).empty() &&
           (op->getPrevNode() || op->getNextNode());
  });
  if (!function)
    return false;
  Region dropped;
  dropped.takeBody(function->getRegion(0));
  SymbolTable::setSymbolVisibility(function, SymbolTable::Visibility::Private);
  return true;
}

static bool repeatSymbol(Editor &editor) {
  Operation *symbol = editor.pickOp([](Operation *op) {
    return isSymbol(op) && op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
  });
  if (!symbol || editor.size() > 30)
    return false;
  StringAttr name = editor.unusedSymbol(symbol->getParentOp());
  editor.builder.setInsertionPoint(symbol);
  SymbolTable::setSymbolName(editor.builder.clone(*symbol), name);
  return true;
}

/// Points a reference at another symbol, or at none.
static bool retargetReference(Editor &editor) {
  Operation *symbol = editor.pickOp(isSymbol);
  Operation *user = editor.pickOp([](Operation *op) {
    return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute named) {
      return isa<SymbolRefAttr>(named.getValue());
    });
  });
  if (!symbol || !user)
    return false;
  for (NamedAttribute named : user->getAttrDictionary())
    if (isa<SymbolRefAttr>(named.getValue()))
      user->setAttr(named.getName(),
                    editor.random.oneIn(4)
                        ? SymbolRefAttr::get(editor.unusedSymbol(editor.module))
                        : SymbolRefAttr::get(symbol));
  return true;
}

static bool nestInModule(Editor &editor) {
  Block &body = *editor.module.getBody();
  if (body.empty() || isa<ModuleOp>(body.front()))
    return false;
  ModuleOp inner = ModuleOp::create(editor.location);
  inner.getBody()->getOperations().splice(inner.getBody()->end(),
                                          body.getOperations());
  if (editor.random.oneIn(2))
    inner.setName("inner");
  body.push_back(inner);
  return true;
}

IRStrategies symbolStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"symbol-visibility", 1, changeVisibility},
      {"symbol-call", 2, addCall},
      {"symbol-declaration", 0.5, makeDeclaration},
      {"symbol-repeat", 0.3, repeatSymbol},
      {"symbol-retarget", 1, retargetReference},
      {"symbol-nest", 0.3, nestInModule}};
  return table;
}

} // namespace mlirfuzz
