#include "mlirfuzz/Fault/Fault.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Culprit) {
  static constexpr StringRef names[] = {
      "function", "pattern", "folder", "op-parser", "op", "pass", "stage"};
  return names;
}

std::string Fault::id() const { return shortHash(signature); }

static std::string describe(const Failure &failure, StringRef form) {
  const std::pair<StringRef, StringRef> values[] = {
      {"message", failure.message},
      {"general", failure.generalMessage},
      {"name", failure.name},
      {"form", form}};
  std::string text;
  for (StringRef rest = infoOf(failure.kind).title; !rest.empty();) {
    auto [before, field] = rest.split('{');
    text += before;
    std::tie(field, rest) = field.split('}');
    for (auto [name, value] : values)
      if (name == field)
        text += clip(value);
  }
  StringRef title = text;
  title.consume_back(": ");
  return title.str();
}

void Fault::identify(StringRef place, StringRef detail) {
  signature = llvm::join_items(
      "|", failure.name, failure.generalMessage, place,
      activity.hadValidInput() ? "valid" : "",
      blame.sort == Culprit::Function ? "" : blame.culprit, detail);
  title = blame.culprit + " " + describe(failure, activity.form);
  blame.failureKey = failure.symptom == Symptom::BadPointer ? "bad pointer"
                     : failure.kind == Kind::UndefinedBehavior
                         ? failure.name
                         : failure.name + ": " + failure.generalMessage;
}

} // namespace mlirfuzz
