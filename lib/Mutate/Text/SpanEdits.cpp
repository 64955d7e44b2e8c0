// Strategies that erase, repeat, swap and borrow items, clauses and ops.

#include "TextEditor.h"

#include "mlir/IR/OpDefinition.h"

namespace mlirfuzz {

using Finder = std::vector<Span> (*)(ArrayRef<Token>);

static std::vector<Span> findShortRuns(ArrayRef<Token> tokens) {
  std::vector<Span> runs;
  for (size_t begin = 0; begin < tokens.size(); ++begin)
    for (size_t size : {1, 2, 3})
      if (begin + size <= tokens.size() &&
          tokens[begin + size - 1].kind != Token::Open &&
          tokens[begin + size - 1].kind != Token::Close)
        runs.push_back({begin, begin + size});
      else
        break;
  return runs;
}

static std::vector<Span> findContents(ArrayRef<Token> tokens) {
  std::vector<Span> groups = findGroups(tokens);
  for (Span &group : groups)
    group = {group.begin + 1, group.end - 1};
  return groups;
}

std::vector<Span> findClauses(ArrayRef<Token> tokens) {
  std::vector<Span> groups = findGroups(tokens);
  for (Span &group : groups)
    if (group.begin && (tokens[group.begin - 1].kind == Token::Word ||
                        tokens[group.begin - 1].kind == Token::Alias))
      --group.begin;
  return groups;
}

/// The results of an op, with the equals sign.
static std::vector<Span> findResultLists(ArrayRef<Token> tokens) {
  std::vector<Span> statements = findStatements(tokens);
  for (Span &span : statements) {
    size_t equals = span.begin;
    while (equals < span.end && tokens[equals].text != "=")
      ++equals;
    bool binds = tokens[span.begin].kind == Token::Value && equals < span.end;
    span.end = binds ? equals + 1 : span.begin;
  }
  return statements;
}

template <Finder Find>
static bool eraseSpan(TextEditor &editor) {
  std::vector<Span> spans = Find(editor.tokens);
  if (spans.empty())
    return false;
  Span span = editor.random.pick(spans);
  editor.replace(span, {});
  return span.size();
}

template <Finder Find>
static bool repeatSpan(TextEditor &editor) {
  std::vector<Span> spans = Find(editor.tokens);
  if (spans.empty())
    return false;
  Span span = editor.random.pick(spans);
  Tokens copy(ArrayRef(editor.tokens).slice(span.begin, span.size()));
  if (copy.front().text != "," && copy.back().text != "," && Find == findItems)
    copy.insert(copy.begin(), {Token::Punctuation, ",", ""});
  editor.replace({span.end, span.end}, copy);
  return true;
}

template <Finder Find>
static bool swapSpans(TextEditor &editor) {
  std::vector<Span> spans = Find(editor.tokens);
  if (spans.empty())
    return false;
  Span first = editor.random.pick(spans);
  auto second =
      llvm::find_if(spans, [&](Span span) { return span.begin == first.end; });
  if (second == spans.end())
    return false;
  auto begin = editor.tokens.begin();
  std::rotate(begin + first.begin, begin + first.end, begin + second->end);
  return true;
}

/// Puts a donor's span in the place of one of ours, or next to it.
template <Finder Find>
static bool spliceSpan(TextEditor &editor) {
  Tokens donor = editor.donor();
  std::vector<Span> ours = Find(editor.tokens), theirs = Find(donor);
  if (ours.empty() || theirs.empty())
    return false;
  Span to = editor.random.pick(ours), from = editor.random.pick(theirs);
  for (int attempt = 0;
       attempt < 4 && to.size() && from.size() &&
       donor[from.end - 1].text != editor.tokens[to.end - 1].text;
       ++attempt)
    from = editor.random.pick(theirs);
  if (editor.random.oneIn(4))
    to.begin = to.end;
  editor.replace(to, ArrayRef(donor).slice(from.begin, from.size()));
  return true;
}

/// Ends a region with a donor's terminator, in the place of its last op or
/// after it.
static bool replaceTerminator(TextEditor &editor) {
  Tokens donor = editor.donor();
  std::vector<Span> ours = findStatements(editor.tokens),
                    theirs = findStatements(donor);
  llvm::erase_if(ours, [&](Span span) {
    return span.end == editor.tokens.size() ||
           editor.tokens[span.end].text != "}";
  });
  llvm::erase_if(theirs, [&](Span span) {
    auto op = editor.asOp(donor[span.begin]);
    return !op || !op->hasTrait<mlir::OpTrait::IsTerminator>();
  });
  if (ours.empty() || theirs.empty())
    return false;
  Span to = editor.random.pick(ours), from = editor.random.pick(theirs);
  // Most terminators are whole without their operands.
  if (editor.random.oneIn(2))
    from.end = from.begin + 1;
  if (editor.random.oneIn(3))
    to.begin = to.end;
  editor.replace(to, ArrayRef(donor).slice(from.begin, from.size()));
  return true;
}

static bool bindResults(TextEditor &editor) {
  std::vector<Span> lists = findResultLists(editor.tokens);
  if (lists.empty())
    return false;
  editor.replace(
      editor.random.pick(lists),
      tokenize(editor.random.pick(
          {"\n%new =", "\n%new:2 =", "\n%new, %other =", "\n%new:3 ="})));
  return true;
}

TextStrategies spanStrategies() {
  static constexpr Strategy<TextEditor> table[] = {
      {"text-erase-tokens", 6, eraseSpan<findShortRuns>},
      {"text-erase-item", 8, eraseSpan<findItems>},
      {"text-erase-clause", 5, eraseSpan<findClauses>},
      {"text-erase-contents", 6, eraseSpan<findContents>},
      {"text-erase-op", 4, eraseSpan<findStatements>},
      {"text-repeat-tokens", 2, repeatSpan<findShortRuns>},
      {"text-repeat-item", 6, repeatSpan<findItems>},
      {"text-repeat-clause", 2, repeatSpan<findClauses>},
      {"text-repeat-op", 1, repeatSpan<findStatements>},
      {"text-swap-items", 2, swapSpans<findItems>},
      {"text-swap-ops", 1, swapSpans<findStatements>},
      {"text-splice-tokens", 2, spliceSpan<findShortRuns>},
      {"text-splice-item", 4, spliceSpan<findItems>},
      {"text-splice-clause", 8, spliceSpan<findClauses>},
      {"text-splice-op", 4, spliceSpan<findStatements>},
      {"text-terminator", 4, replaceTerminator},
      {"text-drop-results", 1, eraseSpan<findResultLists>},
      {"text-bind-results", 2, bindResults}};
  return table;
}

} // namespace mlirfuzz
