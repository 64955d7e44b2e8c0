// MLIR's text. Its reductions work on tokens, so the text need not parse.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/Spans.h"
#include "mlirfuzz/Internals/OpDefinitions.h"

#include "mlirfuzz/Case/Safety.h"
#include <set>

namespace mlirfuzz {

/// Erases the chosen ones of `spans`, which may overlap.
static void eraseSpans(std::string &text, Chooser &chooser,
                       std::vector<Span> (*find)(ArrayRef<Token>)) {
  Tokens tokens = tokenize(text), kept;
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
  text = untokenize(kept);
}

static void eraseStatements(std::string &text, Chooser &chooser) {
  eraseSpans(text, chooser, findStatements);
}

static void eraseItems(std::string &text, Chooser &chooser) {
  eraseSpans(text, chooser, findItems);
}

static void eraseTokens(std::string &text, Chooser &chooser) {
  eraseSpans(text, chooser, [](ArrayRef<Token> tokens) {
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
static void unwrapGroups(std::string &text, Chooser &chooser) {
  Tokens tokens = tokenize(text);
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
    text = untokenize(tokens);
    return;
  }
}

/// The registered dialects and ops, their keywords, and the builtin syntax.
static std::vector<DictionaryEntry> makeDictionary(mlir::MLIRContext &context) {
  static constexpr llvm::StringLiteral builtin =
      "-> ... :: <{ }> ({ }) {-# #-} ^bb0: %0 %arg0 @f ?x *x affine_map< "
      "affine_set< "
      "array< attributes bf16 ceildiv complex< dense< dense_resource< "
      "distinct[ f16 f32 f64 "
      "false floordiv i0 i1 i32 i64 i8 index loc( memref< mod none offset: "
      "private si8 "
      "sparse< strided< tensor< true tuple< ui8 unit vector< 0x "
      "9223372036854775807";
  std::set<std::string> words;
  for (StringRef word : llvm::split(builtin, ' '))
    words.insert(word.str());
  for (mlir::RegisteredOperationName op : context.getRegisteredOperations()) {
    if (isTestIR(op.getStringRef()))
      continue;
    words.insert(op.getStringRef().str());
    for (mlir::StringAttr attribute : op.getAttributeNames())
      words.insert(attribute.str());
  }
  for (StringRef keyword : OpDefinitions::get().keywords())
    words.insert(keyword.str());
  std::vector<DictionaryEntry> entries;
  entries.reserve(words.size());
  for (const std::string &word : words)
    entries.push_back({"", word});
  return entries;
}

static void findOpNames(StringRef text, mlir::MLIRContext &,
                        function_ref<void(StringRef)> visit) {
  for (const Token &token : tokenize(text))
    if ((token.kind == Token::Word || token.kind == Token::String) &&
        token.text.contains('.'))
      visit(token.text.trim('"'));
}

FormatInfo describeText() {
  FormatInfo info{"text", ".mlir", "//"};
  info.importing.target = "parser";
  info.read = [](StringRef bytes, mlir::MLIRContext &context,
                 const FormatOptions &options) {
    return parseIR(bytes, context, options.implicitModule);
  };
  info.dictionary = "mlir.dict";
  info.makeDictionary = makeDictionary;
  info.reductions = {{eraseStatements, true},
                     {unwrapGroups, false},
                     {eraseItems, true},
                     {eraseTokens, true}};
  info.findOpNames = findOpNames;
  return info;
}

} // namespace mlirfuzz
