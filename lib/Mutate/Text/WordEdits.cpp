// Strategies that change one name, number, type, attribute or string.

#include "TextEditor.h"

#include "mlirfuzz/Internals/OpDefinitions.h"

namespace mlirfuzz {

static bool replaceToken(TextEditor &editor) {
  Token *token = editor.pick([](const Token &token) {
    return token.kind != Token::Open && token.kind != Token::Close &&
           token.kind != Token::Punctuation;
  });
  if (!token)
    return false;
  Tokens donor = token->kind == Token::Value ? editor.tokens : editor.donor();
  llvm::erase_if(donor, [&](const Token &other) {
    return other.kind != token->kind || other.text == token->text;
  });
  if (donor.empty())
    return false;
  token->text = editor.random.pick(donor).text;
  return true;
}

static bool changeNumber(TextEditor &editor) {
  Token *token = editor.pick([](const Token &token) {
    return token.kind == Token::Number || token.text == "?";
  });
  if (!token)
    return false;
  int64_t number = 0;
  token->text.getAsInteger(10, number);
  token->text =
      editor.random.oneIn(5)
          ? editor.random.pick({"?", "1.5", "0x7FC00000",
                                "18446744073709551615", "18446744073709551616",
                                "1.0e999", "true", "[1]"})
          : editor.saver.save(Twine(boundaryInteger(editor.random, number)));
  return true;
}

static bool changeKeyword(TextEditor &editor) {
  const OpDefinitions &definitions = OpDefinitions::get();
  Token *token = editor.pick([&](const Token &token) {
    return !definitions.siblingsOf(token.text).empty();
  });
  if (token)
    token->text = editor.random.pick(definitions.siblingsOf(token->text));
  return token;
}

static bool isScalarType(const Token &token) {
  StringRef text = token.text;
  return token.kind == Token::Word &&
         (text == "index" ||
          (text.size() > 1 && StringRef("if").contains(text[0]) &&
           llvm::isDigit(text[1])));
}

/// Changes one type, or all that are spelled like it.
static bool changeType(TextEditor &editor) {
  static constexpr llvm::StringLiteral types[] = {"i0",
                                                  "i1",
                                                  "i7",
                                                  "i64",
                                                  "i128",
                                                  "ui8",
                                                  "si32",
                                                  "index",
                                                  "f16",
                                                  "f64",
                                                  "f80",
                                                  "f8E8M0FNU",
                                                  "f4E2M1FN",
                                                  "none",
                                                  "complex<f32>",
                                                  "complex<i1>",
                                                  "tuple<>",
                                                  "vector<2xi32>",
                                                  "vector<[2]xf32>",
                                                  "vector<f32>",
                                                  "tensor<*xf32>",
                                                  "tensor<?xi32>",
                                                  "tensor<0xi1>",
                                                  "memref<*xi8>",
                                                  "memref<f32>",
                                                  "() -> ()"};
  StringRef type = editor.random.pick(types);
  if (editor.random.oneIn(3)) {
    std::vector<Span> clauses = findClauses(editor.tokens);
    llvm::erase_if(clauses, [&](Span span) {
      return editor.tokens[span.end - 1].text != ">";
    });
    if (!clauses.empty())
      editor.replace(editor.random.pick(clauses),
                     Token{Token::Word, type, " "});
    return !clauses.empty();
  }
  Token *picked = editor.pick(isScalarType);
  if (!picked)
    return false;
  StringRef old = std::exchange(picked->text, type);
  if (editor.random.oneIn(2))
    for (Token &token : editor.tokens)
      if (token.text == old)
        token.text = type;
  return true;
}

static bool renameOp(TextEditor &editor) {
  Token *token = editor.pickOpName();
  if (!token)
    return false;
  ArrayRef<mlir::OperationName> names =
      editor.random.oneIn(4) ? editor.context.seeds.pickDialect(editor.random)
                             : editor.context.seeds.opsOf(
                                   editor.asOp(*token)->getDialectNamespace());
  if (!names.empty())
    token->text = editor.random.pick(names).getStringRef();
  return !names.empty();
}

/// Gives an op one of its own attributes in the dictionary, where its parser
/// may not expect it.
static bool addAttribute(TextEditor &editor) {
  Token *name = editor.pickOpName();
  const OpDefinition *definition =
      name ? OpDefinitions::get().lookup(name->text) : nullptr;
  if (!definition || definition->attributes.empty())
    return false;
  const AttributeDefinition &attribute =
      editor.random.pick(definition->attributes);
  StringRef value =
      attribute.examples.empty() || editor.random.oneIn(2)
          ? editor.random.pick({"-1", "[]", "\"\"", "unit", "i32", "@a"})
          : StringRef(editor.random.pick(attribute.examples));
  Token *end = editor.tokens.data() + editor.tokens.size(), *at = name + 1;
  while (at != end && !at->space.contains('\n') &&
         (at->text != ":" || editor.random.oneIn(4)))
    ++at;
  size_t index = at - editor.tokens.data();
  editor.replace(
      {index, index},
      tokenize(editor.saver.save(" {" + attribute.name + " = " + value + "}")));
  return true;
}

static bool changeString(TextEditor &editor) {
  Token *token = editor.pick([](const Token &token) {
    return token.kind == Token::String && token.text.size() > 2;
  });
  if (!token)
    return false;
  std::string text = token->text.drop_front().drop_back().str();
  size_t at = editor.random.below(text.size());
  if (editor.random.oneIn(3))
    text.resize(editor.random.oneIn(2) ? 0 : at);
  else
    text.replace(at, editor.random.pick({1, 2, 8}),
                 editor.random.pick(
                     {"0", "00", "00000000", "FF", "\\00", ".", "$", "-"}));
  token->text = editor.saver.save("\"" + text + "\"");
  return true;
}

TextStrategies wordStrategies() {
  static constexpr Strategy<TextEditor> table[] = {
      {"text-token", 8, replaceToken},    {"text-number", 10, changeNumber},
      {"text-keyword", 2, changeKeyword}, {"text-type", 10, changeType},
      {"text-op-name", 4, renameOp},      {"text-attribute", 4, addAttribute},
      {"text-string", 2, changeString}};
  return table;
}

} // namespace mlirfuzz
