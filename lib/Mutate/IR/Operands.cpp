// Strategies that change what an op works on.

#include "mlirfuzz/Internals/OpDefinitions.h"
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

/// How many operands `op` has for each that its definition declares.
static SmallVector<int32_t> segmentsOf(Operation *op,
                                       ArrayRef<ValueDefinition> declared) {
  if (auto sizes = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes"))
    return llvm::to_vector(sizes.asArrayRef());
  return llvm::map_to_vector(declared, [&](const ValueDefinition &value) {
    return int32_t(value.isVariadic ? op->getNumOperands() + 1 - declared.size()
                                    : 1);
  });
}

/// Many ops have a list of numbers in which a mark stands for the next of some
/// operands, as in the offsets of a slice. This makes one number such an
/// operand, whose value the verifier then no longer checks.
static bool makeNumberDynamic(Editor &editor) {
  auto listsOf = [](Operation *op) {
    return llvm::filter_to_vector(
        op->getAttrDictionary(), [](NamedAttribute named) {
          return isa<DenseI64ArrayAttr>(named.getValue());
        });
  };
  auto isIndexList = [](const ValueDefinition &value) {
    return value.isVariadic && value.constraint == "index";
  };
  const OpDefinitions &definitions = OpDefinitions::get();
  Operation *op = editor.pickOp([&](Operation *op) {
    const OpDefinition *definition =
        definitions.lookup(op->getName().getStringRef());
    return definition && llvm::any_of(definition->operands, isIndexList) &&
           !listsOf(op).empty();
  });
  if (!op)
    return false;
  NamedAttribute list = editor.random.pick(listsOf(op));
  SmallVector<int64_t> numbers(
      cast<DenseI64ArrayAttr>(list.getValue()).asArrayRef());
  ArrayRef<ValueDefinition> declared =
      definitions.lookup(op->getName().getStringRef())->operands;
  SmallVector<int32_t> segments = segmentsOf(op, declared);
  size_t segment = editor.random.weighted(declared.size(), [&](size_t index) {
    return isIndexList(declared[index]) &&
           segments[index] == llvm::count(numbers, ShapedType::kDynamic);
  });
  if (segment == declared.size() || numbers.empty())
    return false;
  size_t at = editor.random.below(numbers.size());
  if (std::exchange(numbers[at], ShapedType::kDynamic) == ShapedType::kDynamic)
    return false;

  Type index = editor.builder.getIndexType();
  Value value =
      editor.random.oneIn(2) ? editor.newConstant(index, op) : Value();
  op->insertOperands(
      llvm::sum_of(ArrayRef(segments).take_front(segment), 0) +
          llvm::count(ArrayRef(numbers).take_front(at), ShapedType::kDynamic),
      value ? value : editor.anyValue(index, op));
  op->setAttr(list.getName(), editor.builder.getDenseI64ArrayAttr(numbers));
  ++segments[segment];
  if (op->hasAttr("operandSegmentSizes"))
    op->setAttr("operandSegmentSizes",
                editor.builder.getDenseI32ArrayAttr(segments));
  return true;
}

IRStrategies operandStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"operand-rewire", 4, replaceOperand<&Editor::existingValue>},
      {"operand-constant", 10, replaceOperand<&Editor::newConstant>},
      {"operand-poison", 3, replaceOperand<&Editor::newPoison>},
      {"operand-argument", 2, replaceOperand<&Editor::newArgument>},
      {"operand-all-constant", 5, makeAllConstant},
      {"operand-for-number", 12, makeNumberDynamic},
      {"operand-swap", 3, swapOrRepeatOperand},
      {"operand-other-type", 2, rewireToOtherType},
      {"operand-list", 10, resizeOperandList}};
  return table;
}

} // namespace mlirfuzz
