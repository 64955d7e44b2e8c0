#include "mlirfuzz/Mutate/IR/Vocabulary.h"

#include "mlirfuzz/Sandbox/Sandbox.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace mlirfuzz {

/// The types without parameters that ODS declares and that can be made. One
/// that its dialect has not registered, for example, crashes the parser.
static SmallVector<std::string> findUsableTypes(MLIRContext &context) {
  struct Trial : Service {
    MLIRContext *context = nullptr;
    bool parses(StringRef text) { return bool(parseType(text, context)); }
  } trial;
  trial.context = &context;
  Sandbox<Trial> sandbox({}, [&]() -> Trial & { return trial; });
  return llvm::to_vector_of<std::string>(llvm::make_filter_range(
      OpDefinitions::get().plainTypes(), [&](StringRef text) {
        return sandbox.call(1, &Trial::parses, text).answer.value_or(false);
      }));
}

Vocabulary::Vocabulary(MLIRContext &context) : context(context) {
  for (StringRef element : {"i1", "i8", "i32", "i64", "index", "f16", "f32"})
    for (StringRef shape :
         {"", "vector<4x", "vector<2x4x", "tensor<4x", "tensor<", "tensor<?x4x",
          "tensor<1x4x4x1x", "memref<4x", "memref<?x?x"})
      learn(type((shape + element + (shape.empty() ? "" : ">")).str()));
  learn(type("complex<f32>"));
  static const auto usable = findUsableTypes(context);
  for (const std::string &text : usable)
    if (Type plain = type(text))
      learn(plain);
}

Type Vocabulary::type(StringRef text) {
  auto [entry, isNew] = parsedTypes.try_emplace(text);
  if (isNew) {
    inParser = entry->first();
    entry->second = parseType(text, &context);
    inParser = "";
  }
  return entry->second;
}

Attribute Vocabulary::attribute(StringRef text) {
  auto [entry, isNew] = parsedAttributes.try_emplace(text);
  if (isNew) {
    inParser = entry->first();
    entry->second = parseAttribute(text, &context);
    inParser = "";
  }
  return entry->second;
}

void Vocabulary::learn(Type type) {
  if (!allTypes.insert(type))
    return;
  typesByKind[type.getTypeID()].push_back(type);
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto memref = dyn_cast<MemRefType>(type);
  if ((tensor && tensor.getEncoding()) ||
      (memref && (memref.getMemorySpace() || !memref.getLayout().isIdentity())))
    annotated.push_back(cast<ShapedType>(type));
}

void Vocabulary::learn(Operation *op) {
  // A few instances show what an op can be; more would favour common ops.
  std::vector<Operation *> &known = instances[op->getName()];
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  if (known.size() < 3 && isTerminator)
    enders.push_back(op);
  if (known.size() < 6 && op->getNumRegions() && !op->hasAttr("sym_name"))
    holders.push_back(op);
  if (known.size() < 40) {
    known.push_back(op);
    if (!isTerminator) {
      for (Type type : op->getResultTypes())
        producers[type].push_back(op);
      for (Type type : op->getOperandTypes())
        consumers[type].push_back(op);
    }
  }
  for (Type type : op->getOperandTypes())
    learn(type);
  for (Type type : op->getResultTypes())
    learn(type);
  for (NamedAttribute named : op->getAttrDictionary())
    named.getValue().walk([&](Attribute attribute) {
      if (allAttributes.insert(attribute))
        attributesByKind[attribute.getTypeID()].push_back(attribute);
    });

  const OpDefinition *definition =
      OpDefinitions::get().lookup(op->getName().getStringRef());
  if (!definition)
    return;
  auto accept = [&](ArrayRef<ValueDefinition> values, TypeRange types) {
    // Past a list of unknown length, positions tell nothing.
    for (auto [value, type] : llvm::zip(values, types)) {
      if ((value.isOptional || value.isVariadic) && values.size() > 1)
        break;
      evidenceOn(value).accepted.insert(type);
    }
  };
  accept(definition->operands, op->getOperandTypes());
  accept(definition->results, op->getResultTypes());
  for (const AttributeDefinition &attribute : definition->attributes)
    if (Attribute value = op->getAttr(attribute.name))
      attributesByConstraint[attribute.constraint].insert(value);
}

void Vocabulary::learn(ModuleOp module) {
  // Its ops could not be copied into a case that allows none of these.
  if (module
          ->walk([](Operation *op) {
            return WalkResult(success(op->getDialect()));
          })
          .wasInterrupted())
    return;
  modules.emplace_back(module->clone())->walk([&](Operation *op) {
    if (op->getParentOp())
      learn(op);
  });
}

bool Vocabulary::hasUnknownOp(ModuleOp module) const {
  return module.getBody()
      ->walk([&](Operation *op) {
        return op->isRegistered() && !instances.contains(op->getName())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

Attribute Vocabulary::pickAttribute(const AttributeDefinition &definition,
                                    Random &random) {
  const auto &seen = attributesByConstraint[definition.constraint];
  if (!definition.examples.empty() && (seen.empty() || random.oneIn(2)))
    return attribute(random.pick(definition.examples));
  return seen.empty() ? Attribute() : random.pick(seen);
}

} // namespace mlirfuzz
