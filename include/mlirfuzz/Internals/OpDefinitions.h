// What ODS says about each op, as mlirfuzz-ods extracts it at build time.

#ifndef MLIRFUZZ_INTERNALS_OPDEFINITIONS_H
#define MLIRFUZZ_INTERNALS_OPDEFINITIONS_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/ADT/StringMap.h"

namespace mlirfuzz {

struct ValueDefinition {
  /// Values that have the same text here accept the same types.
  std::string constraint;
  bool isOptional = false, isVariadic = false;
};

struct AttributeDefinition {
  std::string name, constraint;
  bool isOptional = false;
  /// Attributes, as text, that are likely to meet the constraint.
  std::vector<std::string> examples;
};

struct OpDefinition {
  std::string cppClass;
  std::vector<ValueDefinition> operands, results;
  std::vector<AttributeDefinition> attributes;
  int64_t regions = 0, successors = 0;
  /// The op that ends the regions, and the ops that may hold this one, if ODS
  /// names them.
  std::string terminator;
  std::vector<std::string> parents;
};

class OpDefinitions {
public:
  /// The definitions that are installed with this program.
  static const OpDefinitions &get();

  const OpDefinition *lookup(StringRef op) const;
  const llvm::StringMap<OpDefinition> &all() const { return ops; }
  /// The op that a C++ class implements; empty if none.
  StringRef opOfClass(StringRef name) const { return classes.lookup(name); }
  /// The cases of the enums that have the case `keyword`.
  ArrayRef<std::string> siblingsOf(StringRef keyword) const;
  /// Dialect types that need no parameters, as text.
  ArrayRef<std::string> plainTypes() const { return types; }
  /// The cases of all enums, sorted.
  std::vector<StringRef> keywords() const;

private:
  Error read(StringRef path);

  llvm::StringMap<OpDefinition> ops;
  llvm::StringMap<StringRef> classes;
  llvm::StringMap<std::vector<std::string>> siblings;
  std::vector<std::string> types;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_OPDEFINITIONS_H
