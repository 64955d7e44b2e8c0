// The LLVM names that the whole project uses unqualified.

#ifndef MLIRFUZZ_SUPPORT_LLVM_H
#define MLIRFUZZ_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>
#include <string>
#include <vector>

namespace mlirfuzz {
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::function_ref;
using llvm::raw_ostream;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;

/// For errors that no caller could handle.
inline const llvm::ExitOnError exitOnError("error: ", 2);

[[noreturn]] inline void exitWithError(const Twine &message) {
  exitOnError(createStringError(message));
  llvm_unreachable("exitOnError() does not return after an error");
}
} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_LLVM_H
