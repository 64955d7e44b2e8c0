// The ways to make a module of LLVM IR smaller.

#include "mlirfuzz/Case/LLVMModule.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace mlirfuzz {

static void replaceWithPoison(Value &value) {
  if (!value.use_empty())
    value.replaceAllUsesWith(
        value.getType()->isTokenTy()
            ? static_cast<Constant *>(
                  ConstantTokenNone::get(value.getContext()))
            : PoisonValue::get(value.getType()));
}

void eraseLLVMGlobals(Module &module, Chooser &chooser) {
  for (GlobalValue *global :
       to_vector(make_pointer_range(module.global_values()))) {
    if (chooser.take()) {
      replaceWithPoison(*global);
      global->eraseFromParent();
    } else if (auto *function = dyn_cast<Function>(global);
               function && !function->empty() && chooser.take()) {
      function->deleteBody();
      function->setComdat(nullptr);
    }
  }
}

void eraseLLVMInstructions(Module &module, Chooser &chooser) {
  for (Function &function : module)
    for (Instruction &instruction :
         make_early_inc_range(instructions(function))) {
      for (DbgRecord &record :
           make_early_inc_range(instruction.getDbgRecordRange()))
        if (chooser.take())
          record.eraseFromParent();
      if (!instruction.isTerminator() && chooser.take()) {
        replaceWithPoison(instruction);
        instruction.eraseFromParent();
      }
    }
}

/// Ends a block with a plain branch to one of its successors, or with nothing.
void eraseLLVMBranches(Module &module, Chooser &chooser) {
  for (Function &function : module) {
    for (BasicBlock &block : function) {
      Instruction *end = block.getTerminator();
      SmallVector<BasicBlock *> all(successors(end)), choices;
      if (!isa<UnreachableInst>(end) && (!all.empty() || end->getNumOperands()))
        choices.push_back(nullptr);
      if (end->getNumOperands() > 1)
        append_range(choices, all);
      for (BasicBlock *kept : choices) {
        if (!chooser.take())
          continue;
        if (kept)
          all.erase(find(all, kept));
        for (BasicBlock *dropped : all)
          dropped->removePredecessor(&block, /*KeepOneInputPHIs=*/true);
        replaceWithPoison(*end);
        end->eraseFromParent();
        if (kept)
          IRBuilder<>(&block).CreateBr(kept);
        else
          new UnreachableInst(module.getContext(), &block);
        break;
      }
    }
    if (!function.empty() && chooser.take())
      EliminateUnreachableBlocks(function);
    for (BasicBlock &block : make_early_inc_range(function))
      if (block.getSinglePredecessor() && chooser.take())
        MergeBlockIntoPredecessor(&block);
  }
}

void eraseLLVMMetadata(Module &module, Chooser &chooser) {
  auto detach = [&](auto &holder) {
    SmallVector<std::pair<unsigned, MDNode *>> attached;
    holder.getAllMetadata(attached);
    for (unsigned kind : make_first_range(attached))
      if (chooser.take())
        holder.setMetadata(kind, nullptr);
  };
  for (GlobalObject &global : module.global_objects())
    detach(global);
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      detach(instruction);
  for (NamedMDNode &named : make_early_inc_range(module.named_metadata())) {
    SmallVector<MDNode *> nodes(named.operands());
    eraseChosen(nodes, chooser);
    named.clearOperands();
    for (MDNode *node : nodes)
      named.addOperand(node);
    if (nodes.empty() && chooser.take())
      module.eraseNamedMetadata(&named);
  }
}

void eraseLLVMAttributes(Module &module, Chooser &chooser) {
  auto strip = [&](auto &holder) {
    AttributeList list = holder.getAttributes();
    for (unsigned index : holder.getAttributes().indexes())
      for (Attribute attribute : holder.getAttributes().getAttributes(index))
        if (chooser.take())
          list = attribute.isStringAttribute()
                     ? list.removeAttributeAtIndex(module.getContext(), index,
                                                   attribute.getKindAsString())
                     : list.removeAttributeAtIndex(module.getContext(), index,
                                                   attribute.getKindAsEnum());
    holder.setAttributes(list);
  };
  for (Function &function : module) {
    strip(function);
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        strip(*call);
  }
  if (!module.getDataLayoutStr().empty() && chooser.take())
    module.setDataLayout("");
  if (!module.getTargetTriple().empty() && chooser.take())
    module.setTargetTriple(Triple());
  if (!module.getSourceFileName().empty() && chooser.take())
    module.setSourceFileName("");
}

} // namespace mlirfuzz
