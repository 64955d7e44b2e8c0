// The ways to make a case smaller.
// Case/Chooser.h says how they choose.

#ifndef MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
#define MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

/// How `op` differs from what ODS declares; empty if it does not.
StringRef definitionMismatchOf(mlir::Operation *op);

/// The types of values and signatures, and the types in those.
SmallVector<mlir::Type> typesIn(Editor &editor);

/// An argument of the function around `user`, or else a stand-in.
mlir::Value freshValue(Editor &editor, mlir::Type type, mlir::Operation *user);

/// As Editor::addFunction(), but an llvm.func where the case is to be exported.
mlir::Operation *addPlainFunction(Editor &editor, mlir::Operation *near);

/// Moves `op` before `exit`, the terminator of a function. What it uses from
/// outside that function, it gets as arguments.
void passAsArguments(Editor &editor, mlir::Operation *op,
                     mlir::Operation *exit);

void reducePasses(Case &, Chooser &, Workspace &);
void reduceOptions(Case &, Chooser &, Workspace &);
void runFirstPass(Case &, Chooser &, Workspace &);
void expandPipelines(Case &, Chooser &, Workspace &);
void useCanonicalizer(Case &, Chooser &, Workspace &);
void unwrapModule(Case &, Chooser &, Workspace &);
void flattenPipeline(Case &, Chooser &, Workspace &);

void eraseOps(Editor &, Chooser &);

void bypassOps(Editor &, Chooser &);
void reduceOperands(Editor &, Chooser &);
void reduceFunctionResults(Editor &, Chooser &);
void returnInsteadOfCall(Editor &, Chooser &);
void reduceArguments(Editor &, Chooser &);
void hoistRegions(Editor &, Chooser &);
void isolateInFunction(Editor &, Chooser &);
void leaveInitializer(Editor &, Chooser &);
void returnResult(Editor &, Chooser &);
void reduceYields(Editor &, Chooser &);
void reduceBranches(Editor &, Chooser &);
void reduceBlocks(Editor &, Chooser &);
void eraseAttributes(Editor &, Chooser &);
void simplifyConstants(Editor &, Chooser &);
void reduceShapes(Editor &, Chooser &);
void renameSymbols(Editor &, Chooser &);
void convertToText(Case &, Chooser &, Workspace &);
void useCustomSyntax(Case &, Chooser &, Workspace &);
void dropModule(Case &, Chooser &, Workspace &);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
