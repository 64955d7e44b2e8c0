// Dictionaries for the engines' own byte mutations.

#ifndef MLIRFUZZ_MUTATE_DICTIONARIES_H
#define MLIRFUZZ_MUTATE_DICTIONARIES_H

#include <string>

namespace mlirfuzz {

/// The registered dialects and ops, their keywords, and the builtin syntax.
std::string mlirDictionary();

/// The first word of each instruction of the SPIR-V grammar.
std::string spirvDictionary();

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_DICTIONARIES_H
