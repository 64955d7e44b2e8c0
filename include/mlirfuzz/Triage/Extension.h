// Instrumenting more of MLIR on demand: a command that needs more starts afresh
// in an Extension.

#ifndef MLIRFUZZ_TRIAGE_EXTENSION_H
#define MLIRFUZZ_TRIAGE_EXTENSION_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Symbols/Prebuilt.h"

namespace mlirfuzz {

/// False if the user has set MLIRFUZZ_ON_DEMAND=0.
bool instrumentsOnDemand();

/// Runs this command again from its start, in an extension that also has
/// `libraries`. Returns if none of them is prebuilt, or if that cannot be done.
/// `harnesses` are the further programs that the command needs.
void restartWith(const Libraries &libraries,
                 ArrayRef<std::string> harnesses = {});

/// Why restartWith() has returned without its libraries, with the remedy.
StringRef whyNotInstrumented();

/// Lets the command read `path` again after a restart, if it names a pipe that
/// it was started with. Returns whether it can be read again.
bool keepReadable(StringRef path);

/// In an extension, the id that the case's fault has in the build itself; empty
/// if it has none there.
std::string idWithoutExtension(const Case &testCase);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_EXTENSION_H
