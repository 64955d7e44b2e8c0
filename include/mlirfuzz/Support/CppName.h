// The names of C++ functions and classes.

#ifndef MLIRFUZZ_SUPPORT_CPPNAME_H
#define MLIRFUZZ_SUPPORT_CPPNAME_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>

namespace mlirfuzz {

/// A demangled name without its return type, template and call arguments.
std::string bareName(StringRef name);

/// 1 for a bracket that opens, -1 for one that closes, and else 0.
int bracketChange(char c);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_CPPNAME_H
