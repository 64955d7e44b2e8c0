// Small operations on text.

#ifndef MLIRFUZZ_SUPPORT_TEXT_H
#define MLIRFUZZ_SUPPORT_TEXT_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/Regex.h"

namespace mlirfuzz {

/// Quotes `word` so that a POSIX shell reads it as one literal word.
std::string shellQuote(StringRef word);

/// `text` as valid UTF-8 in which no control character but tab and line feed is
/// left, so that it is safe in JSON and on a terminal.
std::string printable(StringRef text);

/// Replaces every match of `pattern`; `replacement` may use \1 and so on.
std::string replaceMatches(StringRef text, const llvm::Regex &pattern,
                           StringRef replacement);

/// Replaces every occurrence of `from`.
std::string replaceAll(StringRef text, StringRef from, StringRef to);

/// `text`, cut short if it is too long for a title.
std::string clip(StringRef text);

/// The letters and digits of `name`, in lower case: `Math-To_LLVM` is
/// `mathtollvm`.
std::string lettersOf(StringRef name);

/// Twelve hexadecimal digits that depend on `text` alone.
std::string shortHash(StringRef text);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_TEXT_H
