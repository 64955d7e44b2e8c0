#include "Markup.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz::markup {

/// More backticks than `text` has in a row, and at least `least`.
static std::string fenceFor(StringRef text, size_t least) {
  size_t run = 0;
  for (char c : text)
    least = std::max(least, (run = c == '`' ? run + 1 : 0) + 1);
  return std::string(least, '`');
}

std::string block(StringRef language, StringRef text) {
  std::string fence = fenceFor(text, 3);
  return (fence + language + "\n" + text.rtrim() + "\n" + fence + "\n\n").str();
}

std::string code(StringRef text) {
  std::string fence = fenceFor(text, 1), pad = fence.size() > 1 ? " " : "";
  return fence + pad + replaceAll(text, "\n", " ") + pad + fence;
}

std::string literal(StringRef text) {
  std::string result;
  for (char c : text) {
    if (StringRef("\\`*_<>[]&@#!|~$").contains(c))
      result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

} // namespace mlirfuzz::markup
