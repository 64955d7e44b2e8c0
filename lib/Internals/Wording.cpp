#include "mlirfuzz/Internals/Wording.h"

namespace mlirfuzz {

StringRef opNamedIn(StringRef diagnostic) {
  diagnostic.consume_front("custom op ");
  if (!diagnostic.consume_front("'"))
    return "";
  StringRef name = diagnostic.split('\'').first;
  return name.contains('.') && !name.contains(' ') ? name : "";
}

static std::optional<size_t> rejectedIndex(StringRef diagnostic,
                                           StringRef phrase) {
  size_t index = 0;
  StringRef rest = diagnostic.split(phrase).second;
  if (rest.consumeInteger(10, index) || !rest.starts_with(" must be"))
    return std::nullopt;
  return index;
}

std::optional<size_t> rejectedOperand(StringRef diagnostic) {
  return rejectedIndex(diagnostic, "op operand #");
}

std::optional<size_t> rejectedResult(StringRef diagnostic) {
  return rejectedIndex(diagnostic, "op result #");
}

SmallVector<StringRef> shapedTypesNamedIn(StringRef diagnostic) {
  SmallVector<StringRef> parts;
  diagnostic.split(parts, '\'');
  return llvm::filter_to_vector(parts, [](StringRef part) {
    return part.ends_with(">") &&
           llvm::is_contained({"tensor", "memref", "vector"},
                              part.split('<').first);
  });
}

bool isAboutAttribute(StringRef diagnostic, StringRef name) {
  return diagnostic.contains(("attribute '" + name + "'").str());
}

bool isAboutInferredTypes(StringRef diagnostic) {
  return diagnostic.contains("inferred type");
}

static bool containsAny(StringRef text, ArrayRef<StringRef> phrases) {
  return llvm::any_of(phrases,
                      [&](StringRef phrase) { return text.contains(phrase); });
}

bool isAboutTypes(StringRef diagnostic) {
  return containsAny(diagnostic,
                     {" type", " must be ", "failed to satisfy constraint"});
}

bool isAboutUnknownOp(StringRef diagnostic) {
  return containsAny(diagnostic,
                     {"' is unknown", "' not found for custom op",
                      "unregistered operation", "unregistered dialect"});
}

bool isAboutCommandLine(StringRef log) {
  return containsAny(log, {"Unknown command line argument", "no such option",
                           " option: ", "does not refer to a registered pass",
                           "failed to add `", "unable to schedule pass",
                           "Can't add pass"});
}

bool isFailedCast(StringRef message) { return message.starts_with("isa<To>"); }

bool isBadAccess(StringRef message) {
  return containsAny(message, {"nvalid index", "idx < size()", "!empty()",
                               "Dropping more elements", "non-existent value",
                               "null pointer", "Malformed type storage",
                               "isKnownSentinel"});
}

bool isInvalidTypeOrAttribute(StringRef message) {
  return message.contains("ConcreteT::verifyInvariants");
}

bool isReservedKey(StringRef message) { return message.contains("EmptyKey"); }

bool isVectorTooLarge(StringRef message) {
  return message.starts_with("SmallVector unable to grow");
}

bool isAboutUnloadedDialect(StringRef message) {
  return containsAny(message, {"isn't known in this MLIRContext",
                               "while in a multi-threaded execution",
                               "storage uniquer isn't initialized",
                               "created with unregistered dialect",
                               "missing a dependent dialect"});
}

bool isFoldEntry(StringRef function) {
  return function.ends_with("Operation::fold");
}

bool isNamelessPattern(StringRef pattern) {
  return pattern.empty() || pattern.ends_with("FnPattern");
}

bool isPassManager(StringRef function) {
  return containsAny(function,
                     {"::OpToOpPassAdaptor::", "mlir::PassManager::"});
}

bool isAroundFolder(StringRef function) {
  return function.ends_with("::foldHook") || function == "checkFoldResultTypes";
}

} // namespace mlirfuzz
