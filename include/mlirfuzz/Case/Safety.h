// What a case may never ask for, whoever supplied it.

#ifndef MLIRFUZZ_CASE_SAFETY_H
#define MLIRFUZZ_CASE_SAFETY_H

#include "mlirfuzz/Case/Case.h"

namespace mlirfuzz {

/// Whether the pass or flag reads or writes files, loads plugins or starts
/// programs.
bool isUnsafePass(StringRef name);

/// Whether the pass option names a file, a folder or a command.
bool isUnsafeOption(StringRef key);

/// Fails if running `body` under `pipeline` could reach an unsafe pass or
/// option, also through a nested pipeline or a transform script.
Error checkSafe(const Pipeline &pipeline, StringRef body);

/// Whether the pass exists only to test MLIR itself.
bool isTestPass(StringRef name);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_SAFETY_H
