// Strategies that take away what verifiers tend to assume before they check it.

#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/IR/Values.h"

using namespace mlir;

namespace mlirfuzz {

static Block *pickInnerBlock(Editor &editor) {
  Operation *op =
      editor.pickOp([](Operation *op) { return op->getNumRegions() > 0; });
  Region *region = op ? &editor.random.pick(op->getRegions()) : nullptr;
  return region && !region->empty() ? &editor.random.pick(*region) : nullptr;
}

static bool changeBlockArguments(Editor &editor) {
  Block *block = pickInnerBlock(editor);
  if (!block)
    return false;
  if (!block->getNumArguments() || editor.random.oneIn(4)) {
    block->addArgument(editor.random.pick(editor.vocabulary.types()),
                       editor.location);
    return true;
  }
  unsigned first = editor.random.below(block->getNumArguments());
  unsigned count =
      editor.random.oneIn(2) ? 1 : block->getNumArguments() - first;
  for (Value argument : block->getArguments().slice(first, count))
    if (!argument.use_empty())
      argument.replaceAllUsesWith(
          editor.newStandIn(argument.getType(), &block->front()));
  block->eraseArguments(first, count);
  return true;
}

static bool dropTerminator(Editor &editor) {
  Block *block = pickInnerBlock(editor);
  if (!block || block->empty())
    return false;
  if (editor.random.oneIn(2) && block->getParent()->hasOneBlock())
    block->clear();
  else
    editor.erase(&block->back());
  return true;
}

static bool addBlock(Editor &editor) {
  Operation *op =
      editor.pickOp([](Operation *op) { return op->getNumRegions() > 0; });
  if (!op)
    return false;
  Region &region = editor.random.pick(op->getRegions());
  Operation *last =
      region.empty() || region.back().empty() ? nullptr : &region.back().back();
  editor.builder.createBlock(&region, region.end());
  if (last && editor.random.oneIn(2))
    editor.builder.clone(*last);
  return true;
}

static bool changeResults(Editor &editor) {
  Operation *op = editor.pickOp();
  if (!op)
    return false;
  OperationState state = stateOf(op);
  if (!state.types.empty() && editor.random.oneIn(2))
    state.types.pop_back();
  else
    state.addTypes(state.types.empty()
                       ? editor.random.pick(editor.vocabulary.types())
                       : Type(state.types.back()));
  editor.rebuild(op, state);
  return true;
}

/// Changes any attribute, also one that mirrors the op's structure.
static bool changeAnyAttribute(Editor &editor) {
  Operation *op = editor.pickOp(
      [](Operation *op) { return !op->getAttrDictionary().empty(); });
  if (!op)
    return false;
  NamedAttribute named = editor.random.pick(op->getAttrDictionary());
  Attribute value =
      mutateAttribute(named.getValue(), editor.random, editor.vocabulary);
  // Setting the sizes of the segments to a list of another length aborts.
  auto before = dyn_cast<DenseI32ArrayAttr>(named.getValue());
  auto after = dyn_cast_if_present<DenseI32ArrayAttr>(value);
  if (!value || (before && (!after || after.size() != before.size())))
    return false;
  op->setAttr(named.getName(), value);
  return true;
}

/// Takes an op out of the parent that it expects, or puts it in another.
static bool misplaceOp(Editor &editor) {
  Operation *position = editor.pickOp();
  Operation *op = editor.pickOp([&](Operation *op) {
    return !op->isAncestor(position) && !op->getNumSuccessors() &&
           op->getBlock() != position->getBlock();
  });
  if (!op)
    return false;
  editor.builder.setInsertionPoint(position);
  editor.repairOperands(editor.builder.clone(*op));
  return true;
}

IRStrategies breakingStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"break-block-arguments", 10, changeBlockArguments},
      {"break-terminator", 8, dropTerminator},
      {"break-blocks", 4, addBlock},
      {"break-results", 8, changeResults},
      {"break-attribute", 12, changeAnyAttribute},
      {"break-parent", 6, misplaceOp}};
  return table;
}

} // namespace mlirfuzz
