#include "mlirfuzz/Case/Spans.h"

namespace mlirfuzz {

/// For each opening token the index of its closing one, and for any other token
/// its own index.
static std::vector<size_t> matchBrackets(ArrayRef<Token> tokens) {
  std::vector<size_t> last(tokens.size()), open;
  for (size_t index = 0; index < tokens.size(); ++index) {
    last[index] = index;
    if (tokens[index].kind == Token::Open) {
      open.push_back(index);
    } else if (tokens[index].kind == Token::Close && !open.empty()) {
      last[open.back()] = index;
      open.pop_back();
    }
  }
  return last;
}

std::vector<Span> findGroups(ArrayRef<Token> tokens) {
  std::vector<Span> groups;
  for (auto [index, last] : llvm::enumerate(matchBrackets(tokens)))
    if (last != index)
      groups.push_back({index, last + 1});
  return groups;
}

std::vector<Span> findItems(ArrayRef<Token> tokens) {
  std::vector<size_t> last = matchBrackets(tokens);
  std::vector<Span> items;
  for (Span group : findGroups(tokens)) {
    size_t start = group.begin + 1, close = group.end - 1;
    for (size_t at = start; at < close; at = last[at] + 1)
      if (tokens[at].text == ",")
        items.push_back({std::exchange(start, at + 1), at + 1});
    if (start < close)
      items.push_back({start > group.begin + 1 ? start - 1 : start, close});
  }
  return items;
}

std::vector<Span> findStatements(ArrayRef<Token> tokens) {
  std::vector<size_t> last = matchBrackets(tokens);
  auto startsLine = [&](size_t at) { return tokens[at].space.contains('\n'); };
  std::vector<Span> statements;
  for (size_t begin = 0; begin < tokens.size(); ++begin) {
    if ((begin && !startsLine(begin)) || tokens[begin].kind == Token::Close)
      continue;
    size_t end = last[begin] + 1;
    while (end < tokens.size() && !startsLine(end) &&
           tokens[end].kind != Token::Close)
      end = last[end] + 1;
    statements.push_back({begin, end});
  }
  return statements;
}

} // namespace mlirfuzz
