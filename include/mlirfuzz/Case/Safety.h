// What a case may never ask for, whoever supplied it: passes and options that
// read or write files, load plugins or start programs.

#ifndef MLIRFUZZ_CASE_SAFETY_H
#define MLIRFUZZ_CASE_SAFETY_H

#include "mlirfuzz/Case/Case.h"

namespace mlirfuzz {

bool isUnsafePass(StringRef name);

/// Whether the pass option names a file, a folder or a command.
bool isUnsafeOption(StringRef key);

/// Fails if `pipeline` itself names something unsafe. The input can ask for
/// more passes, so each is checked again when it is made and when it is about
/// to run.
Error checkSafe(const Pipeline &pipeline);

/// That second check, for a pass and for an option that is given a value.
Error checkSafePass(StringRef name);
Error checkSafeOption(StringRef key);

/// The error for IR that has a FormatInfo::unsafeAttribute.
Error refuseAttribute(StringRef name);

/// Another program makes no second check, so this also fails if the input could
/// ask for any pass.
Error checkSafeForOtherProgram(const Case &testCase);

/// Whether the pass exists only to test MLIR itself.
bool isTestPass(StringRef name);

/// Whether the dialect, op, type or attribute is one that only upstream's tests
/// use.
bool isTestIR(StringRef name);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_SAFETY_H
