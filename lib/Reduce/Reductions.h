// The ways to make a case smaller.
//
// A reduction walks over the things that it could remove and asks the chooser
// about each. It need not keep the case valid: the test decides.

#ifndef MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
#define MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

/// Chooses the candidates with the numbers in [begin, end).
class Chooser {
public:
  Chooser(size_t begin, size_t end) : begin(begin), end(end) {}

  /// Whether to remove the next candidate.
  bool take() {
    size_t number = asked++;
    return number >= begin && number < end;
  }
  size_t candidates() const { return asked; }

private:
  size_t begin, end, asked = 0;
};

/// Erases the chosen items.
template <typename List>
void eraseChosen(List &items, Chooser &chooser) {
  List kept;
  for (auto &item : items)
    if (!chooser.take())
      kept.push_back(std::move(item));
  items = std::move(kept);
}

/// How `op` differs from what ODS declares; empty if it does not.
StringRef contradictionOf(mlir::Operation *op);

/// Has one of the two functions.
struct Reduction {
  void (*onCase)(Case &, Chooser &, Workspace &);
  /// Works on the parsed IR, which need not be valid.
  void (*onIR)(Editor &, Chooser &);
  /// Whether several candidates can be taken in one go.
  bool inChunks;
};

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
void reduceBranches(Editor &, Chooser &);
void reduceBlocks(Editor &, Chooser &);
void eraseAttributes(Editor &, Chooser &);
void simplifyConstants(Editor &, Chooser &);
void simplifyTypes(Editor &, Chooser &);
void renameSymbols(Editor &, Chooser &);
void useCustomSyntax(Case &, Chooser &, Workspace &);
void dropModule(Case &, Chooser &, Workspace &);

void eraseStatements(Case &, Chooser &, Workspace &);
void eraseItems(Case &, Chooser &, Workspace &);
void unwrapGroups(Case &, Chooser &, Workspace &);
void eraseTokens(Case &, Chooser &, Workspace &);

void eraseInstructions(Case &, Chooser &, Workspace &);
void truncateInstructions(Case &, Chooser &, Workspace &);
void convertToText(Case &, Chooser &, Workspace &);
void emptyBytecodeEntries(Case &, Chooser &, Workspace &);
void eraseBytes(Case &, Chooser &, Workspace &);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_REDUCE_REDUCTIONS_H
