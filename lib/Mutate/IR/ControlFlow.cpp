// Strategies on blocks and the edges between them.

#include "mlirfuzz/Mutate/IR/Editor.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

/// An op in a region that may have several blocks; null if there is none.
static Operation *pickInBlocks(Editor &editor, bool needsTerminator = false) {
  if (!RegisteredOperationName::lookup(editor.context.scaffolding->branch,
                                       editor.module.getContext()))
    return nullptr;
  return editor.pickOp([&](Operation *op) {
    return !op->getParentOp()->hasTrait<OpTrait::SingleBlock>() &&
           (!needsTerminator || isTerminator(&op->getBlock()->back()));
  });
}

static SmallVector<Value> argumentsFor(Editor &editor, Block *target,
                                       Operation *user) {
  return llvm::map_to_vector(target->getArgumentTypes(), [&](Type type) {
    return editor.anyValue(type, user);
  });
}

/// Splits the block before `op` and returns the branch between the halves.
static Operation *splitBefore(Editor &editor, Operation *op) {
  Block *head = op->getBlock(), *tail = head->splitBlock(op);
  Operation *branch =
      editor.create(editor.context.scaffolding->branch, op, {}, {}, {}, tail);
  branch->moveBefore(head, head->end());
  return branch;
}

/// Splits a block, and may pass one value across as a block argument.
static bool splitBlock(Editor &editor) {
  Operation *op = pickInBlocks(editor);
  if (!op)
    return false;
  Operation *branch = splitBefore(editor, op);
  if (op->getNumOperands() && editor.random.oneIn(2)) {
    OpOperand &operand = editor.random.pick(op->getOpOperands());
    branch->insertOperands(0, operand.get());
    operand.set(
        op->getBlock()->addArgument(operand.get().getType(), editor.location));
  }
  return true;
}

/// Adds a conditional edge, forwards or backwards.
static bool addEdge(Editor &editor) {
  Operation *op = pickInBlocks(editor);
  if (!op)
    return false;
  Operation *branch = splitBefore(editor, op);
  Block *next = op->getBlock();
  if (editor.random.oneIn(2))
    splitBefore(editor, &next->back());
  Block *other = &editor.random.pick(llvm::drop_begin(*next->getParent()));
  SmallVector<Value> operands = argumentsFor(editor, other, branch);
  operands.insert(operands.begin(),
                  editor.anyValue(editor.builder.getI1Type(), branch));
  editor.create(editor.context.scaffolding->conditionalBranch, branch, operands,
                {},
                editor.builder.getNamedAttr(
                    "operandSegmentSizes",
                    editor.builder.getDenseI32ArrayAttr(
                        {1, 0, static_cast<int32_t>(operands.size() - 1)})),
                {next, other});
  branch->erase();
  editor.repairOperands(editor.module);
  return true;
}

/// Points an edge elsewhere, which makes loops and unreachable blocks.
static bool retargetEdge(Editor &editor) {
  Operation *op = editor.pickOp([](Operation *op) {
    return op->getNumSuccessors() && isa<BranchOpInterface>(op);
  });
  if (!op)
    return false;
  size_t index = editor.random.below(op->getNumSuccessors());
  Block *target = &editor.random.pick(*op->getParentRegion());
  if (target->isEntryBlock() || target == op->getSuccessor(index))
    return false;
  SmallVector<Value> arguments = argumentsFor(editor, target, op);
  op->setSuccessor(target, index);
  cast<BranchOpInterface>(op)
      .getSuccessorOperands(index)
      .getMutableForwardedOperands()
      .assign(arguments);
  editor.repairOperands(editor.module);
  return true;
}

/// Adds an argument to a block and a value to each edge into it.
static bool addBlockArgument(Editor &editor) {
  Operation *op = editor.pickOp([](Operation *op) {
    return !op->getBlock()->isEntryBlock() && op->getNumOperands();
  });
  if (!op)
    return false;
  OpOperand &operand = editor.random.pick(op->getOpOperands());
  Type type = operand.get().getType();
  Block *block = op->getBlock();
  // This comes first: if `op` is one of the branches, its operands move.
  operand.set(block->addArgument(type, editor.location));
  for (BlockOperand &edge : block->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner())) {
      Value value = editor.anyValue(type, branch);
      branch.getSuccessorOperands(edge.getOperandNumber()).append(value);
    }
  return true;
}

/// Makes code unreachable. There, an op may use its own result.
static bool makeUnreachable(Editor &editor) {
  Operation *op = pickInBlocks(editor, /*needsTerminator=*/true);
  if (!op)
    return false;
  Operation *branch = splitBefore(editor, op);
  editor.builder.setInsertionPoint(branch);
  Operation *exit = editor.builder.clone(op->getBlock()->back());
  branch->erase();
  editor.repairOperands(exit);
  for (OpOperand &operand : op->getOpOperands())
    if (op->getNumResults() &&
        operand.get().getType() == op->getResult(0).getType() &&
        editor.random.oneIn(3))
      operand.set(op->getResult(0));
  return true;
}

IRStrategies controlFlowStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"block-split", 1, splitBlock},
      {"block-add-edge", 1, addEdge},
      {"block-retarget", 2, retargetEdge},
      {"block-argument", 1, addBlockArgument},
      {"block-unreachable", 1, makeUnreachable}};
  return table;
}

} // namespace mlirfuzz
