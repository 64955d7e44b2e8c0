// Strategies that change what an op works on.

#include "mlirfuzz/Mutate/IR/Editor.h"

using namespace mlir;

namespace mlirfuzz {

/// Gives one operand the value that `Source` makes.
template <Value (Editor::*Source)(Type, Operation *)>
static bool replaceOperand(Editor &editor) {
  OpOperand *operand = editor.pickOperand();
  Value value =
      operand ? (editor.*Source)(operand->get().getType(), operand->getOwner())
              : Value();
  if (!value || value == operand->get())
    return false;
  operand->set(value);
  return true;
}

/// Most folders do their work only when all operands are known.
static bool makeAllConstant(Editor &editor) {
  OpOperand *picked = editor.pickOperand();
  if (!picked)
    return false;
  Operation *op = picked->getOwner();
  bool changed = false;
  for (OpOperand &operand : op->getOpOperands()) {
    Type type = operand.get().getType();
    if (Value value = editor.random.oneIn(10) ? editor.newPoison(type, op)
                                              : editor.newConstant(type, op)) {
      operand.set(value);
      changed = true;
    }
  }
  if (changed)
    editor.keepAlive(op);
  return changed;
}

static bool swapOrRepeatOperand(Editor &editor) {
  OpOperand *first = editor.pickOperand();
  if (!first)
    return false;
  OpOperand &second = editor.random.pick(first->getOwner()->getOpOperands());
  Value a = first->get(), b = second.get();
  if (a == b || a.getType() != b.getType())
    return false;
  first->set(b);
  if (editor.random.oneIn(2))
    second.set(a);
  return true;
}

static bool rewireToOtherType(Editor &editor) {
  OpOperand *operand = editor.pickOperand();
  if (!operand)
    return false;
  SmallVector<Value> values = editor.visibleValues(operand->getOwner());
  if (values.empty())
    return false;
  operand->set(editor.random.pick(values));
  return true;
}

void resizeOperands(Operation *op, unsigned index, bool drop) {
  if (drop)
    op->eraseOperand(index);
  else
    op->insertOperands(index, op->getOperand(index));
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  if (!sizes)
    return;
  SmallVector<int32_t> segments(sizes.asArrayRef());
  int64_t rest = index;
  for (int32_t &size : segments)
    if ((rest -= size) < 0) {
      size += drop ? -1 : 1;
      break;
    }
  op->setAttr("operandSegmentSizes",
              DenseI32ArrayAttr::get(op->getContext(), segments));
}

static bool resizeOperandList(Editor &editor) {
  OpOperand *operand = editor.pickOperand();
  if (operand)
    resizeOperands(operand->getOwner(), operand->getOperandNumber(),
                   !editor.random.oneIn(3));
  return operand;
}

IRStrategies operandStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"operand-rewire", 6, replaceOperand<&Editor::existingValue>},
      {"operand-constant", 10, replaceOperand<&Editor::newConstant>},
      {"operand-poison", 3, replaceOperand<&Editor::newPoison>},
      {"operand-argument", 2, replaceOperand<&Editor::newArgument>},
      {"operand-all-constant", 5, makeAllConstant},
      {"operand-swap", 3, swapOrRepeatOperand},
      {"operand-other-type", 1, rewireToOtherType},
      {"operand-list", 1, resizeOperandList}};
  return table;
}

} // namespace mlirfuzz
