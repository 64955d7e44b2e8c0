// Puts any text into Markdown, so that it stays text.

#ifndef MLIRFUZZ_REPORT_MARKUP_H
#define MLIRFUZZ_REPORT_MARKUP_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>

namespace mlirfuzz::markup {

std::string block(StringRef language, StringRef text);
std::string code(StringRef text);
/// Text that has no markup, links or mentions.
std::string literal(StringRef text);

} // namespace mlirfuzz::markup

#endif // MLIRFUZZ_REPORT_MARKUP_H
