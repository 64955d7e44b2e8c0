// Reductions of text, which need not parse.

#include "Reductions.h"

#include "mlirfuzz/Case/Spans.h"

namespace mlirfuzz {

/// Erases the chosen ones of `spans`, which may overlap.
static void eraseSpans(Case &testCase, Chooser &chooser,
                       std::vector<Span> (*find)(ArrayRef<Token>)) {
  Tokens tokens = tokenize(testCase.body), kept;
  std::vector<int> starts(tokens.size() + 1);
  for (Span span : find(tokens))
    if (chooser.take()) {
      ++starts[span.begin];
      --starts[span.end];
    }
  int open = 0;
  for (auto [token, change] : llvm::zip(tokens, starts))
    if ((open += change) == 0)
      kept.push_back(token);
  testCase.body = untokenize(kept);
}

void eraseStatements(Case &testCase, Chooser &chooser, Workspace &) {
  eraseSpans(testCase, chooser, findStatements);
}

void eraseItems(Case &testCase, Chooser &chooser, Workspace &) {
  eraseSpans(testCase, chooser, findItems);
}

void eraseTokens(Case &testCase, Chooser &chooser, Workspace &) {
  eraseSpans(testCase, chooser, [](ArrayRef<Token> tokens) {
    // Brackets go in pairs, so that what is left still reads as IR.
    std::vector<Span> spans = findGroups(tokens);
    std::vector<bool> isPaired(tokens.size());
    for (Span group : spans)
      isPaired[group.begin] = isPaired[group.end - 1] = true;
    for (size_t index = 0; index < tokens.size(); ++index)
      if (!isPaired[index])
        spans.push_back({index, index + 1});
    return spans;
  });
}

/// Replaces a statement with the contents of one of its regions.
void unwrapGroups(Case &testCase, Chooser &chooser, Workspace &) {
  Tokens tokens = tokenize(testCase.body);
  std::vector<Span> statements = findStatements(tokens);
  for (Span group : findGroups(tokens)) {
    if (tokens[group.begin].text != "{" || !chooser.take())
      continue;
    auto around = llvm::find_if(llvm::reverse(statements), [&](Span statement) {
      return statement.begin <= group.begin && group.end <= statement.end;
    });
    Span outer = around == statements.rend() ? group : *around;
    tokens.erase(tokens.begin() + group.end - 1, tokens.begin() + outer.end);
    tokens.erase(tokens.begin() + outer.begin,
                 tokens.begin() + group.begin + 1);
    testCase.body = untokenize(tokens);
    return;
  }
}

void useCustomSyntax(Case &testCase, Chooser &chooser, Workspace &workspace) {
  if (!chooser.take())
    return;
  if (OwnedOp root = workspace.parse(testCase.body))
    testCase.body = printCustom(*root);
}

void dropModule(Case &testCase, Chooser &chooser, Workspace &) {
  if (chooser.take())
    testCase.body = withoutModule(testCase.body);
}

} // namespace mlirfuzz
