// State that MLIR keeps to itself, and the ways by which we get at it.

#ifndef MLIRFUZZ_INTERNALS_PRIVATESTATE_H
#define MLIRFUZZ_INTERNALS_PRIVATESTATE_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir {
class Pass;
class Pattern;
namespace tracing {
class Action;
} // namespace tracing
} // namespace mlir

namespace mlirfuzz {

/// Whether the pass manager would run `pass` on an op called `name`.
bool canSchedule(const mlir::Pass &pass, mlir::RegisteredOperationName name);

/// The address of some code in the library that defines `dialect`.
uintptr_t codeOf(const mlir::Dialect &dialect);
/// The same for a pass.
uintptr_t codeOf(const mlir::Pass &pass);

/// Erases the handlers that were registered after `last`, which becomes the
/// latest id that is given out.
void eraseHandlersAfter(mlir::DiagnosticEngine &engine,
                        mlir::DiagnosticEngine::HandlerID &last);

/// The pattern that an ApplyPatternAction applies.
const mlir::Pattern &appliedPattern(const mlir::tracing::Action &action);

// These two do not allocate, so a signal handler may call them.

/// The C++ class of the pattern that an ApplyPatternAction applies.
StringRef patternOf(const mlir::tracing::Action &action);
/// The op whose custom syntax the parser is reading; empty if there is none.
/// The next call overwrites the result.
StringRef opBeingParsed();

/// The id of an interface, given its qualified name.
mlir::TypeID typeIDOfClass(StringRef name);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_PRIVATESTATE_H
