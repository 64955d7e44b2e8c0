// A forgiving tokenizer for MLIR's text, which need not parse.

#ifndef MLIRFUZZ_CASE_TOKENS_H
#define MLIRFUZZ_CASE_TOKENS_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct Token {
  enum Kind : uint8_t {
    Word, ///< A keyword, a builtin type or an op's name.
    Number,
    String,
    Value,  ///< %name
    Label,  ///< ^name
    Symbol, ///< @name
    Alias,  ///< #name or !name
    Open,
    Close,
    Punctuation
  };
  Kind kind;
  StringRef text;
  /// The white space before the token. Comments are left out.
  StringRef space;
};

using Tokens = std::vector<Token>;

/// Splits `text`, which the tokens point into. Shapes come apart: 4 x ? x f32.
Tokens tokenize(StringRef text);

/// Joins tokens into text.
std::string untokenize(ArrayRef<Token> tokens);

/// The depth of the deepest bracket.
size_t nestingDepth(ArrayRef<Token> tokens);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_TOKENS_H
