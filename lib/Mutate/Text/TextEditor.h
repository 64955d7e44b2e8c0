// Custom syntax under mutation, as tokens.

#ifndef MLIRFUZZ_LIB_MUTATE_TEXT_TEXTEDITOR_H
#define MLIRFUZZ_LIB_MUTATE_TEXT_TEXTEDITOR_H

#include "mlirfuzz/Case/Spans.h"
#include "mlirfuzz/Mutate/Mutator.h"

#include "llvm/Support/StringSaver.h"

namespace mlirfuzz {

struct TextEditor {
  Tokens tokens;
  Random &random;
  MutationContext &context;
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
    return mlir::RegisteredOperationName::lookup(token.text,
                                                 &context.workspace.context());
  }
  Token *pickOpName() {
    return pick([&](const Token &token) { return asOp(token).has_value(); });
  }

  /// Tokens to borrow from: these, a seed with one of these ops, or any seed.
  Tokens donor() {
    const Seed *seed = nullptr;
    if (Token *name = random.oneIn(2) ? pickOpName() : nullptr)
      seed = context.seeds.pickWith(*asOp(*name), random);
    else if (random.oneIn(2))
      seed = context.seeds.pick(random);
    return seed ? tokenize(seed->testCase.body) : tokens;
  }

  void replace(Span span, ArrayRef<Token> with) {
    Tokens copy(with);
    auto at =
        tokens.erase(tokens.begin() + span.begin, tokens.begin() + span.end);
    tokens.insert(at, copy.begin(), copy.end());
  }
};

/// A keyword with the brackets after it: a clause, a type or an attribute.
std::vector<Span> findClauses(ArrayRef<Token> tokens);

using TextStrategies = ArrayRef<Strategy<TextEditor>>;
TextStrategies spanStrategies();
TextStrategies wordStrategies();

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_MUTATE_TEXT_TEXTEDITOR_H
