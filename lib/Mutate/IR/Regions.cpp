// Strategies on regions, their arguments and their terminators.

#include "mlirfuzz/Mutate/IR/Editor.h"

using namespace mlir;

namespace mlirfuzz {

static bool hasBody(Operation *op) {
  return llvm::any_of(op->getRegions(), [](Region &r) { return !r.empty(); });
}

static Block &pickBlock(Operation *op, Random &random) {
  SmallVector<Block *> blocks;
  for (Region &region : op->getRegions())
    llvm::append_range(blocks, llvm::make_pointer_range(region));
  return *random.pick(blocks);
}

/// Puts a run of ops into the region of an op from another seed.
static bool nestInRegion(Editor &editor) {
  ArrayRef<Operation *> holders = editor.vocabulary.regionHolders();
  Operation *first = editor.pickOp([](Operation *op) {
    return op->getNextNode() && !op->hasAttr("sym_name");
  });
  Operation *donor = holders.empty() ? nullptr : editor.random.pick(holders);
  if (!first || !donor || isTerminator(donor) || donor->getNumSuccessors() ||
      !hasBody(donor))
    return false;
  std::optional<OperationName> subject = editor.subject;
  Operation *holder = transplant(editor, donor, first);
  Block &block = pickBlock(holder, editor.random);
  auto position =
      block.mightHaveTerminator() ? std::prev(block.end()) : block.end();
  SmallVector<Operation *> moved;
  for (Operation *op = first;
       op->getNextNode() && (moved.empty() || !editor.random.oneIn(3));
       op = op->getNextNode())
    moved.push_back(op);
  for (Operation *op : moved) {
    op->moveBefore(&block, position);
    // Let the op depend on the region's arguments, such as a loop's counter.
    for (OpOperand &operand : op->getOpOperands())
      for (Value argument : block.getArguments())
        if (argument.getType() == operand.get().getType() &&
            editor.random.oneIn(3))
          operand.set(argument);
  }
  editor.repairOperands(editor.module);
  editor.keepAlive(moved.back());
  editor.keepAlive(holder);
  if (editor.random.oneIn(2))
    editor.subject = subject;
  return true;
}

static bool isInnerHolder(Operation *op) {
  return hasBody(op) && !isTerminator(op) && !op->hasAttr("sym_name");
}

/// Replaces an op with the contents of one of its blocks.
static bool inlineRegion(Editor &editor) {
  Operation *holder = editor.pickOp(isInnerHolder);
  if (holder)
    editor.inlineBlock(pickBlock(holder, editor.random));
  return holder;
}

/// Leaves a block nothing but its terminator, or a region nothing at all.
static bool emptyRegion(Editor &editor) {
  Operation *holder = editor.pickOp(isInnerHolder);
  if (!holder)
    return false;
  Block &block = pickBlock(holder, editor.random);
  if (editor.random.oneIn(3)) {
    Region dropped;
    dropped.takeBody(*block.getParent());
    return true;
  }
  SmallVector<Operation *> ops(llvm::make_pointer_range(block));
  for (Operation *op : llvm::reverse(ops))
    if (!isTerminator(op))
      editor.erase(op);
  return true;
}

static bool replaceTerminator(Editor &editor) {
  ArrayRef<Operation *> donors = editor.vocabulary.terminators();
  Operation *old = editor.pickOp(isTerminator);
  Operation *donor = donors.empty() ? nullptr : editor.random.pick(donors);
  if (!old || !donor || donor->getNumSuccessors())
    return false;
  Operation *copy = transplant(editor, donor, old);
  if (!copy->hasAttr("operandSegmentSizes") && !copy->getNumRegions() &&
      copy->getNumOperands() && editor.random.oneIn(2))
    copy->setOperands(old->getOperands());
  editor.erase(old);
  return true;
}

/// Threads one more value through an op that passes its operands to its blocks
/// and gets its results from their terminators.
static bool addCarriedValue(Editor &editor) {
  Operation *holder = editor.pickOp(isInnerHolder);
  SmallVector<Value> values =
      holder ? editor.visibleValues(holder) : SmallVector<Value>();
  if (values.empty())
    return false;
  Value value = editor.random.pick(values);
  bool hasArguments = false;
  for (Region &region : holder->getRegions())
    for (Block &block : region) {
      if (block.isEntryBlock() && block.getNumArguments()) {
        block.addArgument(value.getType(), editor.location);
        hasArguments = true;
      }
      if (!block.empty() && !block.back().getNumSuccessors() &&
          !block.back().hasTrait<OpTrait::ZeroOperands>())
        block.back().insertOperands(
            block.back().getNumOperands(),
            editor.anyValue(value.getType(), &block.back()));
    }
  OperationState state = stateOf(holder);
  state.addTypes(value.getType());
  if (hasArguments) {
    state.addOperands(value);
    if (auto sizes =
            holder->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes")) {
      SmallVector<int32_t> segments(sizes.asArrayRef());
      ++segments.back();
      state.attributes.set("operandSegmentSizes",
                           editor.builder.getDenseI32ArrayAttr(segments));
    }
  }
  Operation *rebuilt = editor.rebuild(holder, state);
  if (!editor.random.oneIn(3))
    editor.keepAlive(rebuilt);
  return true;
}

IRStrategies regionStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"region-nest", 2.5, nestInRegion},
      {"region-inline", 1, inlineRegion},
      {"region-empty", 1, emptyRegion},
      {"region-terminator", 2, replaceTerminator},
      {"region-carried-value", 1.5, addCarriedValue}};
  return table;
}

} // namespace mlirfuzz
