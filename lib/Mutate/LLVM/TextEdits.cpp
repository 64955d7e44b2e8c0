// Strategies on the text of LLVM IR. LLVM's own parser and verifier decide
// which of their results count.

#include "LLVMEditor.h"

#include "llvm/IR/Attributes.h"

namespace mlirfuzz {

static bool isScalarType(const Token &token) {
  StringRef text = token.text;
  return token.kind == Token::Word &&
         ((text.consume_front("i") && !text.empty() &&
           llvm::all_of(text, llvm::isDigit)) ||
          llvm::is_contained(
              {"ptr", "half", "bfloat", "float", "double", "fp128"},
              token.text));
}

static bool isNode(const Token &token) {
  return token.text.size() > 1 && token.text[0] == '!' &&
         llvm::isDigit(token.text[1]);
}

/// Changes a type: where it stands, or everywhere.
static bool changeType(TextEditor &editor) {
  Token *type = editor.pick(isScalarType);
  if (!type)
    return false;
  Random &random = editor.random;
  StringRef from = type->text;
  std::string to = from.str();
  if (!random.oneIn(3))
    to = from == "ptr" && random.oneIn(2) ? "ptr addrspace(1)"
         : from[0] == 'i' && !random.oneIn(4)
             ? random.pick({"i1", "i3", "i8", "i16", "i32", "i64", "i65",
                            "i128", "i4096"})
             : random.pick({"half", "bfloat", "float", "double", "fp128",
                            "x86_fp80", "ppc_fp128", "ptr", "i64", "token",
                            "x86_amx", "{}", "target(\"t\", i8, 1)"});
  if (to == from || random.oneIn(6)) {
    auto [open, close] =
        random.pick<std::pair<StringRef, StringRef>>({{"<1 x ", ">"},
                                                      {"<4 x ", ">"},
                                                      {"<vscale x 2 x ", ">"},
                                                      {"[0 x ", "]"},
                                                      {"[2 x ", "]"},
                                                      {"{", "}"},
                                                      {"<{i8, ", "}>"}});
    to = (open + to + close).str();
  }
  StringRef saved = editor.saver.save(to);
  bool everywhere = !random.oneIn(3);
  for (Token &token : editor.tokens)
    if (&token == type || (everywhere && token.text == from))
      token.text = saved;
  return true;
}

static bool changeNumber(TextEditor &editor) {
  Token *token = editor.pick(
      [](const Token &token) { return token.kind == Token::Number; });
  int64_t number = 0;
  if (!token || token->text.getAsInteger(10, number))
    return false;
  token->text =
      editor.saver.save(Twine(boundaryInteger(editor.random, number)));
  return true;
}

/// Points a use of metadata at another node, or at something that is no node.
static bool changeMetadata(TextEditor &editor) {
  Token *use = editor.pick([&](const Token &token) {
    bool isDefinition =
        &token != &editor.tokens.back() && (&token)[1].text == "=";
    return (isNode(token) && !isDefinition) || token.text == "null";
  });
  Token *node = editor.pick(isNode);
  if (!use || !node)
    return false;
  use->text =
      editor.random.oneIn(2)
          ? node->text
          : editor.random.pick({"null", "!{}", "!\"\"", "i32 0", "ptr null",
                                "ptr poison", "!DIExpression()", "!{null}"});
  return true;
}

/// Replaces a token with one that follows the same token in a donor, or puts
/// that before it.
static bool borrowToken(TextEditor &editor) {
  Token *token = editor.pick([&](const Token &token) {
    return &token != &editor.tokens.front() && token.kind != Token::Open &&
           token.kind != Token::Close && token.kind != Token::Punctuation;
  });
  if (!token)
    return false;
  Tokens donor = editor.donor();
  size_t index = editor.random.weighted(donor.size(), [&](size_t at) {
    return at && donor[at - 1].text == token[-1].text &&
           donor[at].text != token->text &&
           (donor[at].kind == token->kind || donor[at].kind == Token::Word);
  });
  if (index == donor.size())
    return false;
  token->text = editor.random.oneIn(4)
                    ? editor.saver.save(donor[index].text + " " + token->text)
                    : donor[index].text;
  return true;
}

/// Adds an attribute after a list of parameters or after a type.
static bool addAttribute(TextEditor &editor) {
  using llvm::Attribute;
  auto kind = static_cast<Attribute::AttrKind>(
      1 + editor.random.below(Attribute::EndAttrKinds - 1));
  Token *before = editor.pick([&](const Token &token) {
    return Attribute::canUseAsFnAttr(kind) ? token.text == ")"
                                           : isScalarType(token);
  });
  if (!before)
    return false;
  before->text = editor.saver.save(before->text + " " +
                                   Attribute::getNameFromAttrKind(kind) +
                                   (Attribute::isIntAttrKind(kind)    ? "(4)"
                                    : Attribute::isTypeAttrKind(kind) ? "(i8)"
                                                                      : ""));
  return true;
}

/// Empties a string, or takes the name from a global.
static bool eraseName(TextEditor &editor) {
  Token *token = editor.pick([](const Token &token) {
    return token.kind == Token::String || token.kind == Token::Symbol;
  });
  if (!token)
    return false;
  StringRef name = token->text;
  for (Token &other : editor.tokens)
    if (other.text == name)
      other.text = other.kind == Token::String ? "\"\"" : "@0";
  return true;
}

TextStrategies llvmTextStrategies() {
  static constexpr Strategy<TextEditor> table[] = {
      {"llvm-type", 30, changeType},
      {"llvm-number", 25, changeNumber},
      {"llvm-metadata-change", 30, changeMetadata},
      {"llvm-token", 30, borrowToken},
      {"llvm-attribute", 8, addAttribute},
      {"llvm-name", 8, eraseName}};
  return table;
}

} // namespace mlirfuzz
