// Reductions of ops, operands and the signatures of functions.

#include "Reductions.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

Value freshValue(Editor &editor, Type type, Operation *user) {
  Value argument = editor.newArgument(type, user);
  return argument ? argument : editor.newStandIn(type, user);
}

/// Erases `op`. Its uses get fresh values.
static void eraseWithArguments(Editor &editor, Operation *op) {
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(freshValue(editor, result.getType(), op));
  op->dropAllDefinedValueUses();
  op->erase();
}

void eraseOps(Editor &editor, Chooser &chooser) {
  // Users go before their producers, which then need no replacement.
  SmallVector<Operation *> chosen;
  for (Operation *op : llvm::reverse(editor.allOps()))
    if (!(isTerminator(op) && !op->getNextNode()) && chooser.take())
      chosen.push_back(op);
  for (Operation *op : chosen)
    eraseWithArguments(editor, op);
}

/// Lets the uses of an op's results use an operand or an earlier value instead.
void bypassOps(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    if (op->getNumResults() != 1 || op->use_empty())
      continue;
    llvm::SetVector<Value> others(op->operand_begin(), op->operand_end());
    if (editor.size() < 100)
      others.insert(editor.existingValue(op->getResult(0).getType(), op));
    for (Value other : others)
      if (other && other.getType() == op->getResult(0).getType() &&
          other.getDefiningOp() != op && chooser.take()) {
        op->getResult(0).replaceAllUsesWith(other);
        return eraseWithArguments(editor, op);
      }
  }
}

/// Calls `visit` with the first index and the size of each segment of operands
/// that ODS declares to hold exactly one.
static void forEachSingleSegment(Operation *op,
                                 function_ref<void(int64_t, int64_t)> visit) {
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  const OpDefinition *definition =
      OpDefinitions::get().lookup(op->getName().getStringRef());
  int64_t first = 0;
  if (sizes && definition)
    for (auto [operand, size] :
         llvm::zip(definition->operands, sizes.asArrayRef())) {
      if (!operand.isOptional && !operand.isVariadic)
        visit(first, size);
      first += size;
    }
}

/// No verifier may notice if such an operand goes, but a reader would.
static bool isRequired(Operation *op, int64_t index) {
  bool found = false;
  forEachSingleSegment(op, [&](int64_t first, int64_t size) {
    found |= first == index && size == 1;
  });
  return found;
}

StringRef definitionMismatchOf(Operation *op) {
  bool found = false;
  forEachSingleSegment(op, [&](int64_t, int64_t size) { found |= size != 1; });
  if (found)
    return "operand count";
  // A new op gets the default of each attribute that it lacks.
  OwnedOp copy = op->cloneWithoutRegions();
  return copy->getAttrDictionary().size() > op->getAttrDictionary().size()
             ? "missing default"
             : "";
}

void reduceOperands(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    // A fixed number of operands stays, or the verifier would object first.
    if (op->hasTrait<OpTrait::OneOperand>() || isTerminator(op))
      continue;
    for (unsigned index = op->getNumOperands(); index--;)
      if (!isRequired(op, index) && chooser.take())
        resizeOperands(op, index, /*drop=*/true);
    if (op->getNumResults() && op->getResults().back().use_empty() &&
        !op->hasTrait<OpTrait::OneResult>() && chooser.take()) {
      OperationState state = stateOf(op);
      state.types.pop_back();
      editor.rebuild(op, state);
      return;
    }
  }
}

static SmallVector<FunctionOpInterface> definedFunctions(Editor &editor) {
  SmallVector<FunctionOpInterface> functions;
  for (Operation *op : editor.allOps())
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && op->getAttrOfType<TypeAttr>("function_type") &&
        !function.isExternal())
      functions.push_back(function);
  return functions;
}

void reduceFunctionResults(Editor &editor, Chooser &chooser) {
  for (FunctionOpInterface function : definedFunctions(editor))
    for (unsigned index = function.getNumResults(); index--;) {
      if (!chooser.take() || !eraseResult(function, index))
        continue;
      for (Block &block : function.getFunctionBody())
        if (!block.empty() && !block.back().getNumSuccessors() &&
            index < block.back().getNumOperands())
          block.back().eraseOperand(index);
    }
}

/// A call that only keeps a value alive also needs its callee.
void returnInsteadOfCall(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    if (!isa<CallOpInterface>(op) || op->getNumResults() ||
        op->getNumOperands() != 1)
      continue;
    auto function = dyn_cast<FunctionOpInterface>(op->getParentOp());
    if (!function || function.getNumResults() ||
        op == &op->getBlock()->back() || !chooser.take())
      continue;
    setResult(function, op->getOperand(0).getType());
    op->getBlock()->back().setOperands(op->getOperands());
    return op->erase();
  }
}

void reduceArguments(Editor &editor, Chooser &chooser) {
  for (FunctionOpInterface function : definedFunctions(editor)) {
    if (function.getArguments().size() != function.getNumArguments())
      continue;
    llvm::BitVector dropped(function.getNumArguments());
    llvm::DenseMap<Type, Value> firstOfType;
    for (BlockArgument argument : function.getArguments()) {
      Value first = firstOfType.lookup(argument.getType());
      if ((argument.use_empty() || first) && chooser.take()) {
        if (first)
          argument.replaceAllUsesWith(first);
        dropped.set(argument.getArgNumber());
      } else if (!first) {
        firstOfType[argument.getType()] = argument;
      }
    }
    if (dropped.any())
      eraseArguments(function, dropped);
  }
}

void renameSymbols(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    auto name = op->getAttrOfType<StringAttr>("sym_name");
    if (!name || name.size() <= 2 || !chooser.take())
      continue;
    StringAttr neutral = editor.unusedSymbol(op->getParentOp());
    std::ignore = SymbolTable::replaceAllSymbolUses(op, neutral, editor.module);
    SymbolTable::setSymbolName(op, neutral);
  }
}

} // namespace mlirfuzz
