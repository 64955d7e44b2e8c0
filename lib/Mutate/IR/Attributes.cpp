// Strategies that change, add and remove attributes.

#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Mutate/IR/Values.h"

using namespace mlir;

namespace mlirfuzz {

/// The attributes of `op`, but for those that only mirror its structure.
static SmallVector<NamedAttribute> freeAttributes(Operation *op) {
  return llvm::filter_to_vector(
      op->getAttrDictionary(), [](NamedAttribute named) {
        StringRef name = named.getName();
        return name != "sym_name" && name != "function_type" &&
               !name.ends_with("SegmentSizes");
      });
}

static std::optional<std::pair<Operation *, NamedAttribute>>
pickAttribute(Editor &editor) {
  for (int attempt = 0; attempt < 6; ++attempt)
    if (Operation *op = editor.pickOp())
      if (auto attributes = freeAttributes(op); !attributes.empty())
        return std::pair(op, editor.random.pick(attributes));
  return std::nullopt;
}

/// A null `value` removes the attribute. One that has a default gets that in
/// place of nothing or of the wrong kind, as it would from the parser.
static void setAttribute(Operation *op, StringRef name, Attribute value) {
  if (value)
    op->setAttr(name, value);
  else
    op->removeAttr(name);
  if (op->getAttr(name))
    return;
  // Making an op fills in its defaults.
  OwnedOp copy = op->cloneWithoutRegions();
  if (Attribute byDefault = copy->getAttr(name))
    op->setAttr(name, byDefault);
}

static bool changeAttribute(Editor &editor) {
  auto picked = pickAttribute(editor);
  if (!picked)
    return false;
  auto [op, named] = *picked;
  Attribute value =
      mutateAttribute(named.getValue(), editor.random, editor.vocabulary);
  if (!value || value == named.getValue())
    return false;
  setAttribute(op, named.getName(), value);
  return true;
}

static bool removeAttribute(Editor &editor) {
  auto picked = pickAttribute(editor);
  if (picked)
    setAttribute(picked->first, picked->second.getName(), nullptr);
  return picked.has_value();
}

static bool setDeclaredAttribute(Editor &editor) {
  Operation *op = editor.pickOp();
  const OpDefinition *definition =
      op ? OpDefinitions::get().lookup(op->getName().getStringRef()) : nullptr;
  if (!definition || definition->attributes.empty())
    return false;
  const AttributeDefinition &attribute =
      editor.random.pick(definition->attributes);
  Attribute value = editor.vocabulary.pickAttribute(attribute, editor.random);
  if (!value || value == op->getAttr(attribute.name) ||
      attribute.name == "function_type")
    return false;
  setAttribute(op, attribute.name, value);
  return true;
}

/// Brings the attributes that no op declares, such as a target or a layout.
static bool borrowAttribute(Editor &editor) {
  Operation *op = editor.pickOp();
  ArrayRef<Operation *> donors =
      op ? editor.vocabulary.instancesOf(op->getName())
         : ArrayRef<Operation *>();
  if (donors.empty())
    return false;
  Operation *donor = editor.random.pick(donors);
  for (; editor.random.oneIn(3) && op->getParentOp() && donor->getParentOp();
       donor = donor->getParentOp())
    op = op->getParentOp();
  SmallVector<NamedAttribute> attributes = freeAttributes(donor);
  if (attributes.empty())
    return false;
  NamedAttribute named = editor.random.pick(attributes);
  if (op->getAttr(named.getName()) == named.getValue())
    return false;
  setAttribute(op, named.getName(), named.getValue());
  return true;
}

IRStrategies attributeStrategies() {
  static constexpr Strategy<Editor> table[] = {
      {"attribute-change", 26, changeAttribute},
      {"attribute-remove", 3, removeAttribute},
      {"attribute-declared", 7, setDeclaredAttribute},
      {"attribute-borrow", 3, borrowAttribute}};
  return table;
}

} // namespace mlirfuzz
