#include "mlirfuzz/Case/Tokens.h"

namespace mlirfuzz {

static bool isWordChar(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

static size_t stringLength(StringRef text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

static size_t numberLength(StringRef text, bool inShape) {
  if (!inShape && text.starts_with("0x"))
    return 2 + text.drop_front(2).take_while(llvm::isHexDigit).size();
  size_t end = text.take_while(llvm::isDigit).size();
  if (!text.drop_front(end).starts_with("."))
    return end;
  return text.find_first_not_of("0123456789eE+-", end + 1);
}

/// The kind and length of the token at the start of `text`.
static std::pair<Token::Kind, size_t> scan(StringRef text, const Token *last,
                                           bool adjacent) {
  char c = text[0];
  auto sigil = [&](Token::Kind kind) {
    return std::pair(kind, 1 + text.drop_front().take_while(isWordChar).size());
  };
  switch (c) {
  case '"':
    return {Token::String, stringLength(text)};
  case '%':
    return sigil(Token::Value);
  case '^':
    return sigil(Token::Label);
  case '@':
    return sigil(Token::Symbol);
  case '#':
  case '!':
    return sigil(Token::Alias);
  default:
    break;
  }
  if (text.starts_with("->") ||
      (!adjacent && (text.starts_with(">= ") || text.starts_with("<= "))))
    return {Token::Punctuation, 2};
  if (StringRef("([{<").contains(c))
    return {Token::Open, 1};
  if (StringRef(")]}>").contains(c))
    return {Token::Close, 1};
  if (llvm::isDigit(c))
    return {Token::Number, numberLength(text, adjacent && (last->text == "x" ||
                                                           last->text == "<"))};
  if (c == 'x' && adjacent &&
      (last->kind == Token::Number || StringRef("?*]").contains(last->text)))
    return {Token::Punctuation, 1};
  if (isWordChar(c))
    return {Token::Word, text.take_while(isWordChar).size()};
  return {Token::Punctuation, 1};
}

Tokens tokenize(StringRef text) {
  Tokens tokens;
  while (true) {
    StringRef space = text.take_while(llvm::isSpace);
    text = text.drop_front(space.size());
    if (text.empty())
      return tokens;
    if (text.starts_with("//")) {
      text = text.substr(text.find('\n'));
      continue;
    }
    const Token *last = tokens.empty() ? nullptr : &tokens.back();
    auto [kind, length] = scan(text, last, last && space.empty());
    tokens.push_back({kind, text.take_front(length), space});
    text = text.substr(length);
  }
}

std::string untokenize(ArrayRef<Token> tokens) {
  std::string text;
  for (const Token &token : tokens) {
    if (!text.empty())
      text += token.space;
    text += token.text;
  }
  return text + "\n";
}

static int depthChange(const Token &token) {
  return (token.kind == Token::Open) - (token.kind == Token::Close);
}

size_t nestingDepth(ArrayRef<Token> tokens) {
  int depth = 0, deepest = 0;
  for (const Token &token : tokens)
    deepest =
        std::max(deepest, depth = std::max(0, depth + depthChange(token)));
  return deepest;
}

} // namespace mlirfuzz
