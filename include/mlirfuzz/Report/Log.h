// A fault's log and paths, as others should get them.

#ifndef MLIRFUZZ_REPORT_LOG_H
#define MLIRFUZZ_REPORT_LOG_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>

namespace mlirfuzz {

/// `text` in which no path says where things are on this machine.
std::string withoutLocalPaths(StringRef text);

/// The same for a log. Its stacks also lose the pass manager, and all but the
/// first of a run of frames in one function.
std::string tidyLog(StringRef log);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_LOG_H
