// JSON in both directions from one list of a struct's fields.
//
// A struct lists its fields like this, which also serves Wire.h:
//
//   void fields(this auto &self, auto visit) { visit("key", self.member); }
//
// An enum is written by name. It needs a function `namesOf(Enum)` that gives
// the names of all its values, in order.

#ifndef MLIRFUZZ_SUPPORT_FIELDS_H
#define MLIRFUZZ_SUPPORT_FIELDS_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/JSON.h"

#include <map>
#include <utility>

namespace mlirfuzz {

template <typename T>
concept HasFields =
    requires(T &object) { object.fields([](llvm::StringLiteral, auto &) {}); };

template <typename T>
concept NamedEnum = requires { namesOf(T()); };

template <NamedEnum Enum>
StringRef nameOf(Enum value) {
  return namesOf(value)[std::to_underlying(value)];
}

template <NamedEnum Enum>
std::optional<Enum> parseName(StringRef name) {
  ArrayRef<StringRef> names = namesOf(Enum());
  const StringRef *found = llvm::find(names, name);
  if (found == names.end())
    return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

template <NamedEnum Enum>
llvm::json::Value toJSON(Enum value) {
  return nameOf(value);
}

template <NamedEnum Enum>
bool fromJSON(const llvm::json::Value &value, Enum &out,
              llvm::json::Path path) {
  std::optional<Enum> parsed =
      parseName<Enum>(value.getAsString().value_or("?"));
  if (!parsed)
    path.report("unknown name");
  out = parsed.value_or(out);
  return parsed.has_value();
}

namespace detail {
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
} // namespace detail

template <typename T>
llvm::json::Object fieldsToJSON(const T &object) {
  llvm::json::Object result;
  object.fields([&](llvm::StringLiteral key, const auto &member) {
    result[key] = detail::memberToJSON(member);
  });
  return result;
}

/// Fields that are missing keep their values.
template <typename T>
bool fieldsFromJSON(const llvm::json::Value &value, T &object,
                    llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(value, path);
  bool good = static_cast<bool>(mapper);
  object.fields([&](llvm::StringLiteral key, auto &member) {
    good = good && mapper.mapOptional(key, member);
  });
  return good;
}

template <HasFields T>
llvm::json::Value toJSON(const T &object) {
  return fieldsToJSON(object);
}

template <HasFields T>
bool fromJSON(const llvm::json::Value &value, T &out, llvm::json::Path path) {
  return fieldsFromJSON(value, out, path);
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_FIELDS_H
