// Builds an op from its ODS definition alone. The constraints there are C++, so
// the types that meet them are found by asking the verifier, and remembered.

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

namespace {
/// An operand or a result of the op in the making.
struct Slot {
  const ValueDefinition *definition;
  Type type;
};

class Synthesizer {
public:
  Synthesizer(Editor &editor, OperationName name,
              const OpDefinition &definition)
      : editor(editor), random(editor.random), name(name),
        definition(definition) {}

  /// Creates the op before `position`, valid if the search succeeds.
  Operation *run(Operation *position);

private:
  void draft();
  void draftSlots(ArrayRef<ValueDefinition> values,
                  SmallVectorImpl<Slot> &slots, StringRef segmentsName,
                  bool hasSegments);
  Type pickType(const ValueDefinition &value);
  Type relativeOf(Type type);
  Operation *build(Operation *position, ValueRange values);
  void fillRegions(Operation *op);
  void repair(Operation *op, StringRef complaint);

  Editor &editor;
  Random &random;
  OperationName name;
  const OpDefinition &definition;
  SmallVector<Slot> operands, results;
  NamedAttrList attributes;
  /// Decides the shape of the regions, so that a repair keeps it.
  uint64_t regionStyle = 0;
};
} // namespace

/// A type that often goes with `type` in one op.
Type Synthesizer::relativeOf(Type type) {
  auto parts = ShapedParts::of(type);
  switch (random.below(6)) {
  case 0:
    return getElementTypeOrSelf(type);
  case 1:
  case 2: {
    Type element = random.oneIn(2)
                       ? editor.builder.getI1Type()
                       : otherElementType(getElementTypeOrSelf(type), random,
                                          editor.vocabulary);
    if (parts)
      parts->element = element;
    return parts ? parts->build() : element;
  }
  case 3:
    return mutateType(type, random, editor.vocabulary);
  default:
    return type;
  }
}

Type Synthesizer::pickType(const ValueDefinition &value) {
  Vocabulary::TypeEvidence &evidence = editor.vocabulary.evidenceOn(value);
  ArrayRef<Type> all = editor.vocabulary.types();
  SmallVector<Type> chosen;
  for (const Slot &slot : llvm::concat<Slot>(operands, results))
    if (slot.type)
      chosen.push_back(slot.type);
  Type type;
  for (int attempt = 0;
       attempt < 20 && (!type || evidence.rejected.contains(type)); ++attempt) {
    if (!chosen.empty() && attempt < 2 && !random.oneIn(4))
      type = attempt ? relativeOf(random.pick(chosen)) : random.pick(chosen);
    else if (!evidence.accepted.empty() && !random.oneIn(8))
      type = random.pick(evidence.accepted);
    else // The plain types come first in the vocabulary.
      type = random.pick(random.oneIn(2) ? all.take_front(64) : all);
  }
  return type ? type : all[0];
}

void Synthesizer::draftSlots(ArrayRef<ValueDefinition> values,
                             SmallVectorImpl<Slot> &slots,
                             StringRef segmentsName, bool hasSegments) {
  SmallVector<int32_t> segments;
  // Lists of one op often have to be equally long.
  auto usual = static_cast<int32_t>(random.below(3));
  for (const ValueDefinition &value : values) {
    int32_t count = value.isOptional    ? random.oneIn(3)
                    : !value.isVariadic ? 1
                    : random.oneIn(3)   ? static_cast<int32_t>(random.below(2))
                                        : usual;
    segments.push_back(count);
    while (count--)
      slots.push_back({&value, pickType(value)});
  }
  if (hasSegments)
    attributes.set(segmentsName, editor.builder.getDenseI32ArrayAttr(segments));
}

void Synthesizer::draft() {
  operands.clear();
  results.clear();
  attributes.clear();
  regionStyle = random.bits();
  draftSlots(definition.operands, operands, "operandSegmentSizes",
             name.hasTrait<OpTrait::AttrSizedOperandSegments>());
  draftSlots(definition.results, results, "resultSegmentSizes",
             name.hasTrait<OpTrait::AttrSizedResultSegments>());
  for (const AttributeDefinition &attribute : definition.attributes)
    if (!attribute.isOptional || random.oneIn(6))
      if (Attribute value = editor.vocabulary.pickAttribute(attribute, random))
        attributes.set(attribute.name, value);
  if (name.hasTrait<OpTrait::ConstantLike>() && !results.empty() &&
      !attributes.empty())
    if (Attribute value =
            boundaryConstant(results[0].type, random, editor.vocabulary))
      attributes.set(attributes.begin()->getName(), value);
}

void Synthesizer::fillRegions(Operation *op) {
  Random style(regionStyle);
  SmallVector<OperationName> terminators;
  for (OperationName other :
       editor.context.seeds.opsOf(name.getDialectNamespace())) {
    const OpDefinition *ender =
        OpDefinitions::get().lookup(other.getStringRef());
    if (ender && other.hasTrait<OpTrait::IsTerminator>() &&
        !ender->successors &&
        (definition.terminator.empty()
             ? ender->parents.empty() ||
                   llvm::is_contained(ender->parents, name.getStringRef())
             : other.getStringRef() == definition.terminator))
      terminators.push_back(other);
  }
  for (Region &region : op->getRegions()) {
    Block *block = editor.builder.createBlock(&region);
    Type index = editor.builder.getIndexType();
    Type element =
        op->getNumOperands() ? getElementTypeOrSelf(op->getOperand(0)) : index;
    SmallVector<Type> choices[] = {{},
                                   {},
                                   {index},
                                   {element},
                                   {element, element},
                                   llvm::to_vector(op->getResultTypes()),
                                   llvm::to_vector(op->getOperandTypes())};
    for (Type type : style.pick(choices))
      block->addArgument(type, editor.location);
    if (terminators.empty() || name.hasTrait<OpTrait::NoTerminator>())
      continue;
    OperationState state(editor.location, style.pick(terminators));
    for (Type type : op->getResultTypes()) {
      OperationState source(editor.location,
                            "builtin.unrealized_conversion_cast");
      source.addTypes(style.oneIn(4) ? getElementTypeOrSelf(type) : type);
      state.addOperands(editor.builder.create(source)->getResults());
    }
    editor.builder.create(state);
  }
}

Operation *Synthesizer::build(Operation *position, ValueRange values) {
  OperationState state(editor.location, name);
  state.addOperands(values);
  for (const Slot &slot : results)
    state.addTypes(slot.type);
  state.addAttributes(attributes);
  for (int64_t count = 0; count < definition.regions; ++count)
    state.addRegion();
  editor.builder.setInsertionPoint(position);
  Operation *op = editor.builder.create(state);
  fillRegions(op);
  return op;
}

void Synthesizer::repair(Operation *op, StringRef complaint) {
  // ODS checks attributes, operands and results in turn, and names the first
  // that fails: all before that one are good.
  auto judge = [&](SmallVectorImpl<Slot> &slots,
                   std::optional<size_t> rejected) {
    size_t failing = rejected.value_or(slots.size());
    if (failing >= slots.size())
      return false;
    for (const Slot &slot : ArrayRef(slots).take_front(failing))
      editor.vocabulary.evidenceOn(*slot.definition).accepted.insert(slot.type);
    Slot &slot = slots[failing];
    Vocabulary::TypeEvidence &evidence =
        editor.vocabulary.evidenceOn(*slot.definition);
    evidence.rejected.insert(std::exchange(slot.type, nullptr));
    slot.type = pickType(*slot.definition);
    return true;
  };
  if (judge(operands, rejectedOperand(complaint)) ||
      judge(results, rejectedResult(complaint)))
    return;
  for (const AttributeDefinition &attribute : definition.attributes)
    if (isAboutAttribute(complaint, attribute.name)) {
      if (Attribute value = editor.vocabulary.pickAttribute(attribute, random))
        attributes.set(attribute.name, value);
      return;
    }
  if (SmallVector<Type> inferred = editor.inferredTypes(op, complaint);
      !inferred.empty()) {
    for (auto [slot, type] : llvm::zip(results, inferred))
      slot.type = type;
    return;
  }
  size_t count = operands.size() + results.size();
  if (!count || random.oneIn(3))
    return draft();
  size_t index = random.below(count);
  Slot &slot = index < operands.size() ? operands[index]
                                       : results[index - operands.size()];
  slot.type = nullptr;
  slot.type = pickType(*slot.definition);
}

Operation *Synthesizer::run(Operation *position) {
  draft();
  for (int round = 0; round < 24; ++round) {
    // Stand-ins, so that failed rounds leave nothing behind.
    auto types = llvm::map_to_vector(
        operands, [](const Slot &slot) { return slot.type; });
    Operation *standIn = editor.create("builtin.unrealized_conversion_cast",
                                       position, {}, types);
    Operation *op = build(position, standIn->getResults());
    std::optional<std::string> complaint = editor.complaintAbout(op);
    if (complaint)
      repair(op, *complaint);
    op->erase();
    standIn->erase();
    if (!complaint)
      break;
  }
  auto values = llvm::map_to_vector(operands, [&](const Slot &slot) {
    return editor.anyValue(slot.type, position);
  });
  return build(position, values);
}

static bool synthesize(Editor &editor) {
  std::optional<OperationName> name = editor.pickOpName();
  // Half of the time, look on for an op that nothing has shown yet.
  for (int attempts = editor.random.oneIn(2) ? 40 : 0;
       attempts && name && !editor.vocabulary.instancesOf(*name).empty();
       --attempts)
    if (auto names = editor.context.seeds.pickDialect(editor.random);
        !names.empty())
      name = editor.random.pick(names);
  const OpDefinition *definition =
      name ? OpDefinitions::get().lookup(name->getStringRef()) : nullptr;
  if (!definition || definition->successors)
    return false;
  Operation *position = nullptr;
  if (!definition->parents.empty())
    position = editor.pickOp([&](Operation *op) {
      return llvm::is_contained(definition->parents,
                                op->getParentOp()->getName().getStringRef());
    });
  else
    position = editor.pickPosition();
  if (!position)
    return false;
  bool replacesTerminator = name->hasTrait<OpTrait::IsTerminator>();
  if (replacesTerminator)
    position = &position->getBlock()->back();
  // The verifier wants a terminator to be last.
  Operation *op = Synthesizer(editor, *name, *definition).run(position);
  editor.subject = name;
  if (replacesTerminator)
    editor.erase(position);
  else
    editor.keepAlive(op);
  return true;
}

IRStrategies synthesisStrategies() {
  static constexpr Strategy<Editor> table[] = {{"synthesize", 4, synthesize}};
  return table;
}

} // namespace mlirfuzz
