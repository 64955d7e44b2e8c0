#include "mlirfuzz/Execute/Outcome.h"

namespace mlirfuzz {

void Violation::print(raw_ostream &os) const {
  os << "\nmlirfuzz: cause " << kind << "\n";
  probe().print(os);
  os << "mlirfuzz: op " << op << "\nmlirfuzz: message "
     << StringRef(message).split('\n').first << "\n";
}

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
