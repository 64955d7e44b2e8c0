// Reductions of regions, branches and blocks.

#include "Reductions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"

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

Operation *addPlainFunction(Editor &editor, Operation *near) {
  if (!editor.context.scaffolding->constant.starts_with("llvm."))
    return editor.addFunction(near);
  Operation *table = SymbolTable::getNearestSymbolTable(near);
  OpBuilder builder = OpBuilder::atBlockEnd(&table->getRegion(0).front());
  auto function = LLVM::LLVMFuncOp::create(
      builder, editor.location, editor.unusedSymbol(table),
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(builder.getContext()),
                                  {}));
  builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  return LLVM::ReturnOp::create(builder, editor.location, ValueRange());
}

/// The function or the global that `op` is in; null if there is none.
static Operation *holderOf(Operation *op) {
  Operation *holder = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  return holder && !holder->hasTrait<OpTrait::SymbolTable>() ? holder : nullptr;
}

/// Replaces a holder with a function that only has one op of it, with arguments
/// for operands.
static void
isolateOpIf(Editor &editor, Chooser &chooser,
            function_ref<bool(Operation *op, Operation *holder)> suits) {
  for (Operation *op : editor.allOps()) {
    Operation *holder = holderOf(op);
    if (!holder || isTerminator(op) || !suits(op, holder) || !chooser.take())
      continue;
    if (Operation *exit = addPlainFunction(editor, holder)) {
      passAsArguments(editor, op, exit);
      holder->dropAllDefinedValueUses();
      holder->erase();
    }
    return;
  }
}

/// Gets rid of an unusual function, and of the blocks around an op.
void isolateInFunction(Editor &editor, Chooser &chooser) {
  isolateOpIf(editor, chooser, [](Operation *op, Operation *holder) {
    return isa<FunctionOpInterface>(holder) &&
           (op->getParentOp() != holder ||
            !holder->getRegion(0).hasOneBlock() ||
            !llvm::is_contained({"func.func", "llvm.func", "spirv.func"},
                                holder->getName().getStringRef()));
  });
}

void leaveInitializer(Editor &editor, Chooser &chooser) {
  isolateOpIf(editor, chooser, [](Operation *op, Operation *holder) {
    return isa<LLVM::GlobalOp, LLVM::AliasOp>(holder) && op->getNumResults() &&
           !op->hasTrait<OpTrait::ConstantLike>();
  });
}

/// Leaves only a function that returns the result of one op.
void returnResult(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    if (op->getNumResults() != 1 || op->use_empty() ||
        op->hasTrait<OpTrait::ConstantLike>() || !chooser.take())
      continue;
    Operation *exit = addPlainFunction(editor, editor.module);
    if (!exit)
      return;
    Operation *copy = op->clone();
    exit->getBlock()->push_front(copy);
    passAsArguments(editor, copy, exit);
    auto function = cast<FunctionOpInterface>(exit->getParentOp());
    setResult(function, copy->getResult(0).getType());
    exit->setOperands(copy->getResults());
    for (Operation &other :
         llvm::make_early_inc_range(*editor.module.getBody()))
      if (&other != function) {
        other.dropAllDefinedValueUses();
        other.erase();
      }
    return;
  }
}

void passAsArguments(Editor &editor, Operation *op, Operation *exit) {
  op->moveBefore(exit);
  llvm::DenseMap<Value, Value> arguments;
  op->walk([&](Operation *user) {
    for (OpOperand &operand : user->getOpOperands()) {
      if (exit->getParentRegion()->isAncestor(operand.get().getParentRegion()))
        continue;
      Value &argument = arguments[operand.get()];
      argument =
          argument ? argument : editor.newArgument(operand.get().getType(), op);
      operand.set(argument ? argument
                           : editor.newStandIn(operand.get().getType(), op));
    }
  });
}

/// Takes an unused result from an op whose regions yield it. In a loop, the
/// value that was carried stays at its initial one.
void reduceYields(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    auto yields = [&](Region &region) {
      return region.hasOneBlock() && !region.front().empty() &&
             region.front().back().getNumOperands() == op->getNumResults();
    };
    if (!op->getNumRegions() || !llvm::all_of(op->getRegions(), yields))
      continue;
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    for (OpResult result : op->getResults()) {
      if (!result.use_empty() ||
          (loop && loop.getInits().size() != op->getNumResults()) ||
          !chooser.take())
        continue;
      unsigned index = result.getResultNumber();
      if (loop) {
        BlockArgument carried = loop.getRegionIterArgs()[index];
        OpOperand &initial = loop.getInitsMutable()[index];
        carried.replaceAllUsesWith(initial.get());
        carried.getOwner()->eraseArgument(carried.getArgNumber());
        resizeOperands(op, initial.getOperandNumber(), /*drop=*/true);
      }
      for (Region &region : op->getRegions())
        region.front().back().eraseOperand(index);
      OperationState state = stateOf(op);
      state.types.erase(state.types.begin() + index);
      for (Region &region : op->getRegions())
        state.addRegion()->takeBody(region);
      editor.builder.setInsertionPoint(op);
      Operation *smaller = editor.builder.create(state);
      for (OpResult kept : smaller->getResults())
        op->getResult(kept.getResultNumber() +
                      (kept.getResultNumber() >= index))
            .replaceAllUsesWith(kept);
      return op->erase();
    }
  }
}

/// Erases the blocks of `region` that nothing branches to any more.
static void eraseDeadBlocks(Editor &editor, Region &region) {
  IRRewriter rewriter(editor.builder);
  std::ignore = eraseUnreachableBlocks(rewriter, region);
}

/// Makes a branch unconditional, or an exit.
void reduceBranches(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps()) {
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch)
      continue;
    Region &region = *op->getParentRegion();
    for (unsigned index = 0;
         op->getNumSuccessors() > 1 && index < op->getNumSuccessors(); ++index)
      if (chooser.take() &&
          editor.create(
              editor.context.scaffolding->branch, op,
              branch.getSuccessorOperands(index).getForwardedOperands(), {}, {},
              op->getSuccessor(index))) {
        editor.erase(op);
        return eraseDeadBlocks(editor, region);
      }
    for (Block &block : region)
      if (!block.empty() && !block.back().getNumSuccessors() &&
          chooser.take()) {
        editor.builder.setInsertionPoint(op);
        Operation *exit = editor.builder.clone(block.back());
        editor.erase(op);
        editor.repairOperands(exit);
        return eraseDeadBlocks(editor, region);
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
