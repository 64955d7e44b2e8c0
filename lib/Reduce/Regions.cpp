// Reductions of regions, branches and blocks.

#include "Reductions.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

/// Replaces an op with the contents of one of its blocks.
void hoistRegions(Editor &editor, Chooser &chooser) {
  for (Operation *holder : editor.allOps())
    for (Region &region : holder->getRegions())
      for (Block &block : region) {
        bool isFunction = holder->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
                          !holder->hasTrait<OpTrait::SymbolTable>();
        if (block.empty() || isTerminator(holder) || isFunction ||
            !chooser.take())
          continue;
        for (Value argument : block.getArguments())
          if (Value other = editor.newArgument(argument.getType(), holder))
            argument.replaceAllUsesWith(other);
        for (auto [result, yielded] :
             llvm::zip(holder->getResults(), block.back().getOperands()))
          if (result.getType() == yielded.getType())
            result.replaceAllUsesWith(yielded);
        return editor.inlineBlock(block);
      }
}

/// Makes a branch unconditional, or an exit.
void reduceBranches(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch)
      continue;
    for (unsigned index = 0;
         op->getNumSuccessors() > 1 && index < op->getNumSuccessors(); ++index)
      if (chooser.take() &&
          editor.create(
              editor.context.scaffolding->branch, op,
              branch.getSuccessorOperands(index).getForwardedOperands(), {}, {},
              op->getSuccessor(index)))
        return editor.erase(op);
    for (Block &block : *op->getParentRegion())
      if (!block.empty() && !block.back().getNumSuccessors() &&
          chooser.take()) {
        editor.builder.setInsertionPoint(op);
        Operation *exit = editor.builder.clone(block.back());
        editor.erase(op);
        return editor.repairOperands(exit);
      }
  }
}

/// Erases unreachable blocks, joins chains of blocks, and empties regions.
void reduceBlocks(Editor &editor, Chooser &chooser) {
  for (Operation *holder : editor.allOps())
    for (Region &region : holder->getRegions()) {
      if (!region.empty() && holder->getNumRegions() > 1 && chooser.take()) {
        Region dropped;
        return dropped.takeBody(region);
      }
      for (Block &block : region) {
        Block *before = block.getSinglePredecessor();
        bool isChain =
            before && before != &block && before->getNumSuccessors() == 1 &&
            before->back().getNumOperands() == block.getNumArguments();
        if (block.isEntryBlock() || !(isChain || block.hasNoPredecessors()) ||
            !chooser.take())
          continue;
        if (isChain) {
          for (auto [argument, value] :
               llvm::zip(block.getArguments(), before->back().getOperands()))
            argument.replaceAllUsesWith(value);
          before->back().erase();
          before->getOperations().splice(before->end(), block.getOperations());
        }
        block.dropAllDefinedValueUses();
        return block.erase();
      }
    }
}

} // namespace mlirfuzz
