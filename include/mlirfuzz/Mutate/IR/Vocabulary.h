// The ops, types and attributes that valid IR has shown, to build mutants from.

#ifndef MLIRFUZZ_MUTATE_IR_VOCABULARY_H
#define MLIRFUZZ_MUTATE_IR_VOCABULARY_H

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Internals/OpDefinitions.h"
#include "mlirfuzz/Support/Random.h"

#include "llvm/ADT/SetVector.h"

namespace mlirfuzz {

class Vocabulary {
public:
  explicit Vocabulary(mlir::MLIRContext &context);

  /// Keeps a copy of the valid `module` and indexes it.
  void learn(mlir::ModuleOp module);
  /// Whether `module` has an op of which there is no instance yet.
  bool hasUnknownOp(mlir::ModuleOp module) const;
  size_t size() const { return modules.size(); }

  ArrayRef<mlir::Operation *> instancesOf(mlir::OperationName name) const {
    return find(instances, name);
  }
  ArrayRef<mlir::Operation *> producersOf(mlir::Type type) const {
    return find(producers, type);
  }
  ArrayRef<mlir::Operation *> consumersOf(mlir::Type type) const {
    return find(consumers, type);
  }
  ArrayRef<mlir::Operation *> regionHolders() const { return holders; }
  ArrayRef<mlir::Operation *> terminators() const { return enders; }

  ArrayRef<mlir::Type> types() const { return allTypes.getArrayRef(); }
  ArrayRef<mlir::Type> typesLike(mlir::Type type) const {
    return find(typesByKind, type.getTypeID());
  }
  ArrayRef<mlir::Attribute> attributes() const {
    return allAttributes.getArrayRef();
  }
  ArrayRef<mlir::Attribute> attributesLike(mlir::Attribute attribute) const {
    return find(attributesByKind, attribute.getTypeID());
  }
  /// The encodings of tensors, and the layouts and spaces of memrefs.
  ArrayRef<mlir::ShapedType> annotatedTypes() const { return annotated; }

  /// What the verifier has said about types under one ODS constraint.
  struct TypeEvidence {
    llvm::SetVector<mlir::Type> accepted;
    llvm::DenseSet<mlir::Type> rejected;
  };
  TypeEvidence &evidenceOn(const ValueDefinition &value) {
    return evidence[value.constraint];
  }
  /// An attribute that may suit `definition`; null if there is no candidate.
  mlir::Attribute pickAttribute(const AttributeDefinition &definition,
                                Random &random);

  /// Parse, remembering the result; null if the text is not valid.
  mlir::Type type(StringRef text);
  mlir::Attribute attribute(StringRef text);
  /// After a crash: the text that one of those was parsing, if any.
  StringRef takeTextInParser() { return std::exchange(inParser, ""); }

private:
  template <typename Key, typename T>
  static ArrayRef<T> find(const llvm::DenseMap<Key, std::vector<T>> &map,
                          const Key &key) {
    auto found = map.find(key);
    return found == map.end() ? ArrayRef<T>() : ArrayRef(found->second);
  }
  void learn(mlir::Operation *op);
  void learn(mlir::Type type);

  mlir::MLIRContext &context;
  StringRef inParser;
  std::vector<OwnedOp> modules;
  llvm::DenseMap<mlir::OperationName, std::vector<mlir::Operation *>> instances;
  llvm::DenseMap<mlir::Type, std::vector<mlir::Operation *>> producers,
      consumers;
  std::vector<mlir::Operation *> holders, enders;
  llvm::SetVector<mlir::Type> allTypes;
  llvm::SetVector<mlir::Attribute> allAttributes;
  std::vector<mlir::ShapedType> annotated;
  llvm::DenseMap<mlir::TypeID, std::vector<mlir::Type>> typesByKind;
  llvm::DenseMap<mlir::TypeID, std::vector<mlir::Attribute>> attributesByKind;
  llvm::StringMap<TypeEvidence> evidence;
  llvm::StringMap<llvm::SetVector<mlir::Attribute>> attributesByConstraint;
  llvm::StringMap<mlir::Type> parsedTypes;
  llvm::StringMap<mlir::Attribute> parsedAttributes;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_VOCABULARY_H
