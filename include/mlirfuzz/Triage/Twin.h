// Twins of this build: folders in the cache whose programs are linked again,
// with further objects. cmake/twin.sh has the part that scripts do.

#ifndef MLIRFUZZ_TRIAGE_TWIN_H
#define MLIRFUZZ_TRIAGE_TWIN_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

/// Makes the folder of the twin that `key` stands for, unless it is there. It
/// is kept from being cleared away for as long as this process runs, also after
/// runInTwin().
Expected<std::string> claimTwin(StringRef key);

/// Runs one of the scripts that fill twins. Its first argument is the build.
Error runTwinScript(StringRef name, ArrayRef<std::string> arguments);

/// Replaces this process with the twin's mlirfuzz. Returns only if that fails.
Error runInTwin(StringRef twin, ArrayRef<std::string> commandLine);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_TWIN_H
