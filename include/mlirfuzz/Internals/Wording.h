// What we read out of MLIR's messages, and the private names that we know its
// functions by. unittests/InternalsTest.cpp fails when one of them changes.

#ifndef MLIRFUZZ_INTERNALS_WORDING_H
#define MLIRFUZZ_INTERNALS_WORDING_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

// Diagnostics.

/// The op that a diagnostic names at its start; empty if there is none.
StringRef opNamedIn(StringRef diagnostic);

/// The operand or the result whose type ODS's verifier rejects.
std::optional<size_t> rejectedOperand(StringRef diagnostic);
std::optional<size_t> rejectedResult(StringRef diagnostic);
/// The tensor, memref and vector types that a diagnostic quotes.
SmallVector<StringRef> shapedTypesNamedIn(StringRef diagnostic);
bool isAboutAttribute(StringRef diagnostic, StringRef name);
/// Whether the result types differ from those that the op infers.
bool isAboutInferredTypes(StringRef diagnostic);

/// Whether a verifier objects to a type, or to an attribute's constraint.
bool isAboutTypes(StringRef diagnostic);
/// Whether the parser does not know an op or its dialect.
bool isAboutUnknownOp(StringRef diagnostic);
/// Whether a tool's `log` objects to a flag, a pass or an option of a pass.
bool isAboutCommandLine(StringRef log);

// The texts of assertions and fatal errors.

bool isFailedCast(StringRef message);
/// Whether a container or a handle is asked for what it does not have. Without
/// assertions, that is a bad pointer.
bool isBadAccess(StringRef message);
/// Whether a type or an attribute was built that does not verify.
bool isInvalidTypeOrAttribute(StringRef message);
/// Whether a hash table was given a key that it uses to mark empty slots.
bool isReservedKey(StringRef message);
bool isVectorTooLarge(StringRef message);
bool isAboutUnloadedDialect(StringRef message);

// Functions, named as in a Frame.

/// Where folding starts, before it gets to the op's own folder.
bool isFoldEntry(StringRef function);
/// What calls the op's folder, or checks its results.
bool isAroundFolder(StringRef function);
/// Whether the class of a pattern says nothing about it. All those that are
/// made of plain functions have one class.
bool isNamelessPattern(StringRef pattern);
/// What runs a pass.
bool isPassManager(StringRef function);

/// The op by which a transform script runs a pass, without its dialect.
inline constexpr llvm::StringLiteral kOpThatRunsPasses =
    "apply_registered_pass";
/// The resource in which a crash reproducer keeps its pipeline.
inline constexpr llvm::StringLiteral kReproducerResource = "mlir_reproducer";

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_WORDING_H
