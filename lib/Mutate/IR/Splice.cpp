// Strategies that bring in ops from other seeds.

#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

static void copySymbols(Editor &editor, Operation *donor, Operation *position) {
  Operation *table =
      SymbolTable::getNearestSymbolTable(position->getParentOp());
  if (!table)
    return;
  donor->walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
      StringAttr name = reference.getRootReference();
      Operation *symbol =
          SymbolTable::lookupNearestSymbolFrom(donor->getParentOp(), name);
      if (symbol && !symbol->isAncestor(donor) &&
          !SymbolTable::lookupSymbolIn(table, name)) {
        editor.builder.setInsertionPointToStart(&table->getRegion(0).front());
        editor.builder.clone(*symbol);
      }
    });
  });
}

/// Copies `donor`. Its operands come from `given`, from copies of their
/// producers as far as `depth`, or from the module; `adapt` changes all types.
static Operation *copyOp(Editor &editor, Operation *donor, Operation *position,
                         IRMapping &given, function_ref<Type(Type)> adapt,
                         int depth) {
  SmallVector<Value> needed;
  donor->walk([&](Operation *op) {
    for (Value value : op->getOperands())
      if (!donor->isAncestor(value.getParentRegion()->getParentOp()))
        needed.push_back(value);
  });
  for (Value value : needed) {
    if (given.contains(value))
      continue;
    // Verifiers often demand a constant, or a certain producer.
    Operation *producer = value.getDefiningOp();
    if (producer && depth > 0 && !producer->getNumRegions() &&
        editor.random.below(4) < (producer->getNumOperands() ? 1U : 3U)) {
      copyOp(editor, producer, position, given, adapt, depth - 1);
      continue;
    }
    Type type = mapType(value.getType(), adapt);
    given.map(value, editor.anyValue(type ? type : value.getType(), position));
  }
  copySymbols(editor, donor, position);
  editor.builder.setInsertionPoint(position);
  Operation *copy = editor.builder.clone(*donor, given);
  retype(copy, adapt, editor.random, editor.vocabulary);
  return copy;
}

Operation *transplant(Editor &editor, Operation *donor, Operation *position) {
  IRMapping given;
  editor.subject = donor->getName();
  return copyOp(
      editor, donor, position, given, [](Type type) { return type; }, 2);
}

static bool isMovable(Operation *op) {
  return !isTerminator(op) && !op->getNumSuccessors() &&
         !op->hasAttr("sym_name");
}

/// An op of the vocabulary; null if the attempt fails.
static Operation *pickDonor(Editor &editor) {
  std::optional<OperationName> name = editor.pickOpName();
  if (!name)
    return nullptr;
  ArrayRef<Operation *> instances = editor.vocabulary.instancesOf(*name);
  Operation *donor =
      instances.empty() ? nullptr : editor.random.pick(instances);
  return donor && isMovable(donor) ? donor : nullptr;
}

static bool spliceAnywhere(Editor &editor) {
  Operation *donor = pickDonor(editor);
  Operation *position = donor ? editor.pickPosition() : nullptr;
  if (!position)
    return false;
  // Some ops are valid only inside the op that they came in.
  const OpDefinition *definition =
      OpDefinitions::get().lookup(donor->getName().getStringRef());
  if (isMovable(donor->getParentOp()) && donor->getParentOp()->getParentOp() &&
      ((definition && !definition->parents.empty()) || editor.random.oneIn(3)))
    donor = donor->getParentOp();
  editor.keepAlive(transplant(editor, donor, position));
  return true;
}

/// Copies `donor` such that its value `joint` has the type `wanted`.
static Operation *copyAdapted(Editor &editor, Operation *donor,
                              Operation *position, IRMapping &given, Type joint,
                              Type wanted) {
  auto from = ShapedParts::of(joint), to = ShapedParts::of(wanted);
  auto adapt = [&](Type type) -> Type {
    if (type == joint)
      return wanted;
    if (!from || !to)
      return type;
    if (type == from->element)
      return to->element;
    auto parts = ShapedParts::of(type);
    if (!parts)
      return type;
    if (parts->element == from->element)
      parts->element = to->element;
    for (int64_t &size : parts->shape)
      if (size_t index = llvm::find(from->shape, size) - from->shape.begin();
          size != 1 && index < std::min(from->shape.size(), to->shape.size()))
        size = to->shape[index];
    return parts->build();
  };
  editor.subject = donor->getName();
  return copyOp(editor, donor, position, given, adapt, 1);
}

/// Whether an op that works on `a` is likely to work on `b`.
static bool areAlike(Type a, Type b) {
  auto x = ShapedParts::of(a), y = ShapedParts::of(b);
  return a.getTypeID() == b.getTypeID() &&
         (!x || x->shape.size() == y->shape.size()) &&
         isa<FloatType>(getElementTypeOrSelf(a)) ==
             isa<FloatType>(getElementTypeOrSelf(b));
}

/// An operand or a result of a donor whose type is `type` or like it.
static std::pair<Operation *, Value> findJoint(Editor &editor, Type type,
                                               bool asResult) {
  ArrayRef<Operation *> exact = asResult ? editor.vocabulary.producersOf(type)
                                         : editor.vocabulary.consumersOf(type);
  bool useExact = !exact.empty() && editor.random.oneIn(3);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Operation *donor = useExact ? editor.random.pick(exact) : pickDonor(editor);
    if (!donor || !isMovable(donor))
      continue;
    SmallVector<Value> values = asResult ? ValueRange(donor->getResults())
                                         : ValueRange(donor->getOperands());
    editor.random.shuffle(values);
    for (Value value : values)
      if (useExact ? value.getType() == type : areAlike(value.getType(), type))
        return {donor, value};
  }
  return {};
}

/// An op that a seed has as the source of the same operand of the same op.
/// Tests pair the ops that patterns look for.
static std::pair<Operation *, Value> findPartner(Editor &editor,
                                                 OpOperand &operand) {
  ArrayRef<Operation *> twins =
      editor.vocabulary.instancesOf(operand.getOwner()->getName());
  for (int attempt = 0; attempt < 6 && !twins.empty(); ++attempt) {
    Operation *twin = editor.random.pick(twins);
    if (operand.getOperandNumber() >= twin->getNumOperands())
      continue;
    Value value = twin->getOperand(operand.getOperandNumber());
    Operation *source = value.getDefiningOp();
    if (source && source->getNumOperands() && isMovable(source) &&
        value.getType().getTypeID() == operand.get().getType().getTypeID())
      return {source, value};
  }
  return {};
}

// Patterns match an op together with the producers of its operands. These make
// new pairs.

template <bool WantsPartner>
static bool spliceProducer(Editor &editor) {
  OpOperand *operand = editor.pickOperand();
  if (!operand)
    return false;
  Type type = operand->get().getType();
  auto [donor, joint] = WantsPartner
                            ? findPartner(editor, *operand)
                            : findJoint(editor, type, /*asResult=*/true);
  if (!donor)
    return false;
  IRMapping given;
  copyAdapted(editor, donor, operand->getOwner(), given, joint.getType(), type);
  operand->set(given.lookup(joint));
  return true;
}

static bool spliceConsumer(Editor &editor) {
  Operation *producer = editor.pickOp(
      [](Operation *op) { return op->getNumResults() && op->getNextNode(); });
  if (!producer)
    return false;
  Value value = editor.random.pick(producer->getResults());
  auto [donor, joint] = findJoint(editor, value.getType(), /*asResult=*/false);
  if (!donor)
    return false;
  IRMapping given;
  given.map(joint, value);
  editor.keepAlive(copyAdapted(editor, donor, producer->getNextNode(), given,
                               joint.getType(), value.getType()));
  return true;
}

IRStrategies spliceStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"splice", 6, spliceAnywhere},
      {"splice-producer", 6, spliceProducer<false>},
      {"splice-partner", 10, spliceProducer<true>},
      {"splice-consumer", 6, spliceConsumer}};
  return table;
}

} // namespace mlirfuzz
