#include "mlirfuzz/Fault/Failure.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

static constexpr KindInfo kKinds[] = {
#define KIND(ID, NAME, RANK, TITLE) {NAME, RANK, TITLE},
#include "mlirfuzz/Fault/Kinds.def"
};

const KindInfo &infoOf(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

/// Whether AddressSanitizer has an error of that name.
static bool isMemoryError(StringRef name) {
  static const llvm::Regex names(
      "^((heap|stack|dynamic-stack|global)-buffer-(over|under)flow|"
      "(container|intra-object)-overflow|"
      "(heap-|stack-)?use-after-(free|return|scope|poison)|(bad|double)-free|"
      "(alloc-dealloc|new-delete-type)-mismatch|[a-z]+-param-overlap|"
      "negative-size-param|initialization-order-fiasco|unknown-crash)$");
  return names.match(name);
}

Kind kindNamed(StringRef name) {
  for (auto [index, info] : llvm::enumerate(kKinds))
    if (info.name == name)
      return static_cast<Kind>(index);
  return isMemoryError(name) ? Kind::MemoryError : Kind::Unknown;
}

ArrayRef<StringRef> namesOf(Symptom) {
  static constexpr StringRef names[] = {
      "",          "bad-cast", "bad-pointer",  "bad-division",
      "huge-size", "growth",   "reserved-key", "shared-syntax"};
  return names;
}

Failure::Failure(Kind kind, StringRef message, StringRef generalMessage,
                 Symptom symptom)
    : kind(kind), name(infoOf(kind).name),
      message(printable(message.split('\n').first.trim().take_front(500))),
      generalMessage(printable(generalMessage)), symptom(symptom) {}

std::string generalizeMessage(StringRef message) {
  constexpr size_t maxWords = 9;
  SmallVector<StringRef> words;
  bool quoted = false;
  for (StringRef word : llvm::split(message.split('\n').first, ' ')) {
    bool skip = quoted || word.contains('\'');
    if (word.count('\'') % 2 && !word.ends_with("n't"))
      quoted = !quoted;
    StringRef bare = word.rtrim(",:;.");
    // What follows these words describes the input.
    if (!quoted &&
        (bare == "got" || bare == "found" || words.size() == maxWords))
      break;
    if (!skip && !bare.empty() && llvm::all_of(bare, [](char c) {
          return llvm::isAlpha(c) || c == '-' || c == '_';
        }))
      words.push_back(bare);
  }
  return llvm::join(words, " ");
}

} // namespace mlirfuzz
