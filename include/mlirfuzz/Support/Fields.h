// JSON in both directions from one list of a struct's fields.
//
// The list is a generic callable `(object, visit)` that calls
// `visit(key, member)` for each field.

#ifndef MLIRFUZZ_SUPPORT_FIELDS_H
#define MLIRFUZZ_SUPPORT_FIELDS_H

#include "llvm/Support/JSON.h"

namespace mlirfuzz {

template <typename T>
llvm::json::Value memberToJSON(const T &member) {
  return member;
}

template <typename T>
llvm::json::Value memberToJSON(const std::map<std::string, T> &map) {
  llvm::json::Object object;
  for (const auto &[key, value] : map)
    object[key] = value;
  return object;
}

template <typename T, typename Fields>
llvm::json::Object fieldsToJSON(const T &object, Fields fields) {
  llvm::json::Object result;
  fields(object, [&](llvm::StringLiteral key, const auto &member) {
    result[key] = memberToJSON(member);
  });
  return result;
}

/// Fields that are missing keep their values.
template <typename T, typename Fields>
bool fieldsFromJSON(const llvm::json::Value &value, T &object,
                    llvm::json::Path path, Fields fields) {
  llvm::json::ObjectMapper mapper(value, path);
  bool good = static_cast<bool>(mapper);
  fields(object, [&](llvm::StringLiteral key, auto &member) {
    good = good && mapper.mapOptional(key, member);
  });
  return good;
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_FIELDS_H
