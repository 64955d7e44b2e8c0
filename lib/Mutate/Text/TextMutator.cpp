// Edits custom syntax token by token, so that each op's own parser sees input
// that is nearly right.

#include "mlirfuzz/Case/Spans.h"
#include "mlirfuzz/Mutate/Mutator.h"
#include "mlirfuzz/Mutate/OpDefinitions.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/Support/StringSaver.h"

namespace mlirfuzz {

namespace {
struct TextEditor {
  Tokens tokens;
  Random &random;
  Materials &materials;
  llvm::StringSaver saver;

  /// A token that suits; null if there is none.
  Token *pick(function_ref<bool(const Token &)> suits) {
    size_t index = random.weighted(
        tokens.size(), [&](size_t at) { return suits(tokens[at]); });
    return index < tokens.size() ? &tokens[index] : nullptr;
  }

  std::optional<mlir::RegisteredOperationName> asOp(const Token &token) {
    if (token.kind != Token::Word || !token.text.contains('.'))
      return std::nullopt;
    return mlir::RegisteredOperationName::lookup(
        token.text, &materials.workspace.context());
  }
  Token *pickOpName() {
    return pick([&](const Token &token) { return asOp(token).has_value(); });
  }

  /// Tokens to borrow from: these, a seed with one of these ops, or any seed.
  Tokens donor() {
    const Seed *seed = nullptr;
    if (Token *name = random.oneIn(2) ? pickOpName() : nullptr)
      seed = materials.seeds.pickWith(*asOp(*name), random);
    else if (random.oneIn(2))
      seed = materials.seeds.pick(random);
    return seed ? tokenize(seed->testCase.body) : tokens;
  }

  void replace(Span span, ArrayRef<Token> with) {
    Tokens copy(with);
    auto at =
        tokens.erase(tokens.begin() + span.begin, tokens.begin() + span.end);
    tokens.insert(at, copy.begin(), copy.end());
  }
};

using Finder = std::vector<Span> (*)(ArrayRef<Token>);
} // namespace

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

/// A keyword with the brackets after it: a clause, a type or an attribute.
static std::vector<Span> findClauses(ArrayRef<Token> tokens) {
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
      editor.random.oneIn(4) ? editor.materials.seeds.pickDialect(editor.random)
                             : editor.materials.seeds.opsOf(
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

static constexpr Strategy<TextEditor> kStrategies[] = {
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
    {"text-bind-results", 2, bindResults},
    {"text-token", 8, replaceToken},
    {"text-number", 10, changeNumber},
    {"text-keyword", 2, changeKeyword},
    {"text-type", 10, changeType},
    {"text-op-name", 4, renameOp},
    {"text-attribute", 4, addAttribute},
    {"text-string", 2, changeString}};

namespace {
class TextMutator : public Mutator {
public:
  explicit TextMutator(Materials &materials)
      : materials(materials), strategies(materials.scores) {
    strategies.add(kStrategies);
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    llvm::BumpPtrAllocator allocator;
    TextEditor editor{tokenize(parent.body), random, materials, allocator};
    if (Token *name = editor.pickOpName())
      materials.seeds.charge(*editor.asOp(*name));
    std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
    if (!arm)
      return std::nullopt;
    materials.scores.use(*arm);
    return Case{Format::Text, parent.pipeline, untokenize(editor.tokens)};
  }

private:
  Materials &materials;
  StrategySet<TextEditor> strategies;
};
} // namespace

std::unique_ptr<Mutator> makeTextMutator(Materials &materials) {
  return std::make_unique<TextMutator>(materials);
}

} // namespace mlirfuzz
