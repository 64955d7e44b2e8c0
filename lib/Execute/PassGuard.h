// Keeps passes that touch files or start programs from running, whatever asks
// for them: a transform script, another pass, or a registered pipeline.

#ifndef MLIRFUZZ_LIB_EXECUTE_PASSGUARD_H
#define MLIRFUZZ_LIB_EXECUTE_PASSGUARD_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlir::tracing {
class Action;
} // namespace mlir::tracing

namespace mlirfuzz {

/// From now on, no pass can be made with an unsafe option.
void guardPassOptions();

/// Whether the action may run: all may but an unsafe pass.
bool mayRun(const mlir::tracing::Action &action);

/// Why a pass was refused since the last call; empty if none was. After one
/// refusal, no pass runs until this is called.
std::string takeRefusal();

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_EXECUTE_PASSGUARD_H
