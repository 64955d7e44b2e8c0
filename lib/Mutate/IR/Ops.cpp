// Strategies that erase, repeat, move and rename whole ops.

#include "mlirfuzz/Mutate/IR/Editor.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

static bool isPlain(Operation *op) {
  return !isTerminator(op) && !op->hasAttr("sym_name");
}

static bool eraseOp(Editor &editor) {
  Operation *op = editor.size() > 3 ? editor.pickOp(isPlain) : nullptr;
  if (op)
    editor.erase(op);
  return op;
}

bool isolateOp(Editor &editor) {
  Operation *kept = editor.pickOp(isPlain);
  if (!kept)
    return false;
  double share = editor.random.pick({0.3, 0.6, 1.0, 1.0});
  // Patterns match an op together with those that feed it.
  llvm::SetVector<Operation *> sources;
  sources.insert(kept);
  for (size_t next = 0; next < sources.size(); ++next)
    for (Value operand : sources[next]->getOperands())
      if (operand.getDefiningOp() && editor.random.oneIn(next ? 3 : 2))
        sources.insert(operand.getDefiningOp());
  // Inner ops come before the op that holds them, and users before their
  // values.
  for (Operation *op : llvm::reverse(editor.allOps())) {
    if (op->isAncestor(kept) || sources.contains(op) || isTerminator(op) ||
        (op->hasTrait<OpTrait::ConstantLike>()
             ? !op->use_empty()
             : editor.random.fraction() >= share) ||
        (op->hasAttr("sym_name") &&
         !SymbolTable::symbolKnownUseEmpty(op, editor.module)))
      continue;
    editor.erase(op);
  }
  editor.module.walk([](FunctionOpInterface function) {
    if (function.isExternal() ||
        !isa<FunctionType>(function.getFunctionType()) ||
        !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
      return;
    llvm::BitVector unused(function.getNumArguments());
    for (unsigned index = 0; index < unused.size(); ++index)
      unused[index] = function.getArgument(index).use_empty();
    std::ignore = function.eraseArguments(unused);
  });
  editor.keepAlive(kept);
  return true;
}

/// Feeds an op into a copy of itself, as patterns that fuse two of a kind need.
static bool chainOp(Editor &editor) {
  Operation *op = editor.pickOp(
      [](Operation *op) { return isPlain(op) && op->getNextNode(); });
  if (!op)
    return false;
  editor.builder.setInsertionPointAfter(op);
  Operation *copy = editor.builder.clone(*op);
  for (auto [result, copied] : llvm::zip(op->getResults(), copy->getResults()))
    for (OpOperand &operand : copy->getOpOperands())
      if (operand.get().getType() == result.getType() &&
          !editor.random.oneIn(3)) {
        result.replaceAllUsesWith(copied);
        operand.set(result);
        break;
      }
  editor.keepAlive(copy);
  return true;
}

static bool moveOp(Editor &editor) {
  Operation *position = editor.pickPosition();
  Operation *op = position ? editor.pickOp([&](Operation *op) {
    return isPlain(op) && !op->isAncestor(position) &&
           op->getNextNode() != position;
  })
                           : nullptr;
  if (!op)
    return false;
  op->moveBefore(position);
  editor.repairOperands(editor.module);
  return true;
}

/// Whether an op defined by `other` can stand on the same operands and results.
static bool haveSameShape(const OpDefinition &one, const OpDefinition &other) {
  return one.operands.size() == other.operands.size() &&
         one.results.size() == other.results.size() &&
         one.regions == other.regions && one.successors == other.successors;
}

static bool renameOp(Editor &editor) {
  const OpDefinitions &definitions = OpDefinitions::get();
  Operation *op =
      editor.pickOp([](Operation *op) { return !op->hasAttr("sym_name"); });
  const OpDefinition *old =
      op ? definitions.lookup(op->getName().getStringRef()) : nullptr;
  if (!old)
    return false;
  ArrayRef<OperationName> names =
      editor.random.oneIn(4)
          ? editor.context.seeds.pickDialect(editor.random)
          : editor.context.seeds.opsOf(op->getName().getDialectNamespace());
  size_t index =
      editor.random.weighted(names.size(), [&](size_t index) -> double {
        const OpDefinition *other =
            definitions.lookup(names[index].getStringRef());
        if (!other || other == old || !haveSameShape(*old, *other))
          return 0;
        bool sameTypes =
            llvm::equal(old->operands, other->operands, [](auto &a, auto &b) {
              return a.constraint == b.constraint;
            });
        return sameTypes ? 10 : 1;
      });
  if (index == names.size())
    return false;
  OperationState state = stateOf(op);
  state.name = names[index];
  state.attributes.clear();
  for (const AttributeDefinition &attribute :
       definitions.lookup(state.name.getStringRef())->attributes) {
    Attribute value = op->getAttr(attribute.name);
    if (!value && !attribute.isOptional)
      value = editor.vocabulary.pickAttribute(attribute, editor.random);
    if (value)
      state.addAttribute(attribute.name, value);
  }
  if (Attribute sizes = op->getAttr("operandSegmentSizes");
      sizes && state.name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    state.addAttribute("operandSegmentSizes", sizes);
  editor.subject = state.name;
  editor.rebuild(op, state);
  return true;
}

/// Moves an op to the module's own region. That is a graph, where an op has no
/// function around it and may use its own result.
static bool moveToGraphRegion(Editor &editor) {
  Operation *op = editor.pickOp(isPlain);
  if (!op)
    return false;
  editor.builder.setInsertionPointToEnd(editor.module.getBody());
  Operation *copy = editor.builder.clone(*op);
  editor.repairOperands(copy);
  for (OpOperand &operand : copy->getOpOperands())
    for (Value result : copy->getResults())
      if (result.getType() == operand.get().getType() && editor.random.oneIn(3))
        operand.set(result);
  // A use keeps the op alive. Only an op with no known effects can give one.
  for (Operation *user : op->getUsers())
    if (isPlain(user) && editor.random.oneIn(2)) {
      editor.builder.setInsertionPointToEnd(editor.module.getBody());
      Operation *userCopy = editor.builder.clone(*user);
      for (auto [before, after] :
           llvm::zip(op->getResults(), copy->getResults()))
        userCopy->replaceUsesOfWith(before, after);
      editor.repairOperands(userCopy);
      break;
    }
  return true;
}

/// Leaves a value unused, by taking it from what its function returns.
static bool dropFunctionResult(Editor &editor) {
  Operation *exit = editor.pickOp([](Operation *op) {
    return isTerminator(op) && op->getNumOperands() &&
           op->getParentRegion()->hasOneBlock() &&
           isa<FunctionOpInterface>(op->getParentOp());
  });
  if (!exit)
    return false;
  auto function = cast<FunctionOpInterface>(exit->getParentOp());
  size_t index = editor.random.below(exit->getNumOperands());
  if (index >= function.getNumResults() ||
      !isa<FunctionType>(function.getFunctionType()))
    return false;
  exit->eraseOperand(index);
  std::ignore = function.eraseResult(index);
  return true;
}

IRStrategies opStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"op-erase", 2, eraseOp},
      {"op-chain", 3, chainOp},
      {"op-move", 1.5, moveOp},
      {"op-rename", 7, renameOp},
      {"op-graph-region", 1, moveToGraphRegion},
      {"op-unused", 1, dropFunctionResult}};
  return table;
}

} // namespace mlirfuzz
