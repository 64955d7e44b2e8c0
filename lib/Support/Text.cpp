#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace mlirfuzz {

std::string shellQuote(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char c) {
        return llvm::isAlnum(c) || StringRef("-_./=,:+").contains(c);
      }))
    return word.str();
  return "'" + replaceAll(word, "'", "'\\''") + "'";
}

std::string printable(StringRef text) {
  std::string result =
      llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
  for (char &c : result)
    if (llvm::isASCII(c) && !llvm::isPrint(c) && c != '\n' && c != '\t')
      c = '?';
  return result;
}

std::string replaceMatches(StringRef text, const llvm::Regex &pattern,
                           StringRef replacement) {
  std::string result;
  SmallVector<StringRef> match;
  while (pattern.match(text, &match) && !match[0].empty()) {
    result.append(text.begin(), match[0].begin());
    result += pattern.sub(replacement, match[0]);
    text = text.drop_front(match[0].end() - text.begin());
  }
  return result.append(text.begin(), text.end());
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  SmallVector<StringRef> parts;
  text.split(parts, from);
  return llvm::join(parts, to);
}

std::string clip(StringRef text) {
  constexpr size_t limit = 90;
  return text.size() > limit ? printable(text.take_front(limit - 3)) + "..."
                             : text.str();
}

std::string lettersOf(StringRef name) {
  std::string lower = name.lower();
  llvm::erase_if(lower, [](char c) { return !llvm::isAlnum(c); });
  return lower;
}

std::string shortHash(StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text) >> 16, /*LowerCase=*/true, 12);
}

} // namespace mlirfuzz
