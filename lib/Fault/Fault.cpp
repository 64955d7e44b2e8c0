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
  StringRef message = failure.message;
  // UBSan goes on with the type's other names, and with advice.
  if (failure.kind == Kind::UndefinedBehavior)
    message = message.split(" (aka ").first.split("; ").first;
  const std::pair<StringRef, StringRef> values[] = {
      {"message", message}, {"name", failure.name}, {"form", form}};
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

void Fault::entitle() {
  title = blame.culprit + " " + describe(failure, activity.form);
}

void Fault::identify(StringRef place, StringRef detail) {
  signature = llvm::join_items(
      "|", failure.name, failure.generalMessage, place,
      activity.hadValidInput() ? "valid" : "",
      blame.sort == Culprit::Function ? "" : blame.culprit, detail);
  entitle();
  blame.failureKey = failure.symptom == Symptom::BadPointer ? "bad pointer"
                     : failure.kind == Kind::UndefinedBehavior
                         ? failure.name
                         : failure.name + ": " + failure.generalMessage;
}

} // namespace mlirfuzz
