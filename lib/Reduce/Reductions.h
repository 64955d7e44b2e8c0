// The ways to make a case smaller.
// Case/Chooser.h says how they choose.

#ifndef MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
#define MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

/// How `op` differs from what ODS declares; empty if it does not.
StringRef definitionMismatchOf(mlir::Operation *op);

void reducePasses(Case &, Chooser &, Workspace &);
void reduceOptions(Case &, Chooser &, Workspace &);
void runFirstPass(Case &, Chooser &, Workspace &);
void flattenPipeline(Case &, Chooser &, Workspace &);

void eraseOps(Editor &, Chooser &);
void bypassOps(Editor &, Chooser &);
void reduceOperands(Editor &, Chooser &);
void reduceFunctionResults(Editor &, Chooser &);
void reduceArguments(Editor &, Chooser &);
void hoistRegions(Editor &, Chooser &);
void reduceYields(Editor &editor, Chooser &chooser);
void reduceBranches(Editor &, Chooser &);
void reduceBlocks(Editor &, Chooser &);
void eraseAttributes(Editor &, Chooser &);
void simplifyConstants(Editor &, Chooser &);
void simplifyTypes(Editor &, Chooser &);
void renameSymbols(Editor &, Chooser &);
void convertToText(Case &, Chooser &, Workspace &);
void useCustomSyntax(Case &, Chooser &, Workspace &);
void dropModule(Case &, Chooser &, Workspace &);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
