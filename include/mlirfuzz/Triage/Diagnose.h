// From what a crash has left behind to a fault.

#ifndef MLIRFUZZ_TRIAGE_DIAGNOSE_H
#define MLIRFUZZ_TRIAGE_DIAGNOSE_H

#include "mlirfuzz/Fault/Fault.h"
#include "mlirfuzz/Symbols/Symbolizer.h"

namespace mlirfuzz {

/// A crash in one of our sandboxes. `log` is its standard error.
Fault diagnoseCrash(const Crash &crash, StringRef log, Symbolizer &symbolizer);

/// `log` has LeakSanitizer's report.
Fault diagnoseLeak(Stage stage, StringRef log, Symbolizer &symbolizer);

/// A crash of another program, whose `log` is all there is.
Fault diagnoseLog(int signal, Activity activity, StringRef log,
                  Symbolizer &symbolizer);

/// The frames of a stack of ours, innermost first.
std::vector<Frame> framesOf(const Stack &stack, Symbolizer &symbolizer);

/// Finds the culprit, the signature and the title.
Fault assignBlame(Failure failure, Activity activity, ArrayRef<Frame> stack);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_DIAGNOSE_H
