// Runs of tokens that belong together, for those who edit text that may not
// parse.

#ifndef MLIRFUZZ_CASE_SPANS_H
#define MLIRFUZZ_CASE_SPANS_H

#include "mlirfuzz/Case/Tokens.h"

namespace mlirfuzz {

/// The tokens in [begin, end).
struct Span {
  size_t begin, end;
  size_t size() const { return end - begin; }
};

/// Each pair of brackets with its contents.
std::vector<Span> findGroups(ArrayRef<Token> tokens);

/// Each item of a comma-separated list in brackets, with one adjacent comma.
std::vector<Span> findItems(ArrayRef<Token> tokens);

/// Each line, with the further lines that its brackets take: usually an op.
std::vector<Span> findStatements(ArrayRef<Token> tokens);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_SPANS_H
