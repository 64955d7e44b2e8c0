// The oddities of how ops, blocks and passes are put together.

#include "Plainer.h"

#include "mlirfuzz/Case/TransformScript.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Internals/PrivateState.h"

#include "Reductions.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace mlirfuzz {

/// Lets a nested pass that would also take the whole module run on that.
static void unnestPasses(Case &testCase, Chooser &chooser,
                         Workspace &workspace) {
  auto module = *RegisteredOperationName::lookup(ModuleOp::getOperationName(),
                                                 &workspace.context());
  for (PassStep &step : testCase.pipeline.steps) {
    if (step.nest.size() < 2 || !PassInfo::lookup(step.name))
      continue;
    OpPassManager instance = instantiate(step);
    if (!instance.empty() && canSchedule(*instance.begin(), module) &&
        chooser.take())
      step.nest.resize(1);
  }
}

/// A graph region, such as a module's, lets an op use any result in it.
static void breakCycles(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (OpOperand &operand : op->getOpOperands()) {
      Operation *producer = operand.get().getDefiningOp();
      Operation *user =
          producer ? producer->getBlock()->findAncestorOpInBlock(*op) : nullptr;
      if (user && !producer->isBeforeInBlock(user) && chooser.take())
        operand.set(freshValue(editor, operand.get().getType(), user));
    }
}

/// The shapes that the operands of `op` give to its results, if it knows any.
static SmallVector<ShapedTypeComponents> impliedShapes(Operation *op) {
  SmallVector<ShapedTypeComponents> shapes;
  if (auto inference = dyn_cast<InferShapedTypeOpInterface>(op)) {
    if (failed(inference.inferReturnTypeComponents(
            op->getContext(), std::nullopt, op->getOperands(),
            op->getDiscardableAttrDictionary(), op->getPropertiesStorage(),
            op->getRegions(), shapes)))
      shapes.clear();
  } else if (isa<CastOpInterface>(op) && op->getNumOperands() == 1 &&
             op->getName().getDialectNamespace() != "builtin") {
    if (auto tensor = dyn_cast<TensorType>(op->getOperand(0).getType()))
      shapes.emplace_back(cast<ShapedType>(tensor));
  }
  return shapes;
}

/// Gives `result` the sizes that `shape` knows. Returns false if they differ.
static bool refine(Value result, const ShapedTypeComponents &shape) {
  auto type = dyn_cast<TensorType>(result.getType());
  if (!type || !shape.hasRank())
    return true;
  SmallVector<int64_t> sizes(shape.getDims());
  if (llvm::any_of(sizes,
                   [](int64_t size) {
                     return size < 0 && !ShapedType::isDynamic(size);
                   }) ||
      (type.hasRank() && failed(verifyCompatibleShape(type.getShape(), sizes))))
    return false;
  for (auto [index, size] : llvm::enumerate(sizes))
    size = ShapedType::isDynamic(size) && type.hasRank()
               ? type.getDimSize(index)
               : size;
  result.setType(type.clone(sizes));
  return true;
}

/// Carries the known sizes forwards until an op cannot have them. Nothing can
/// mend that, so the one candidate leaves invalid IR.
static void findContradiction(Editor &editor, Chooser &chooser) {
  auto isConsistent = [](Operation *op) {
    if (isa<InferShapedTypeOpInterface>(op) &&
        failed(verify(op, /*verifyRecursively=*/false)))
      return false;
    return llvm::all_of(
        llvm::zip(op->getResults(), impliedShapes(op)),
        [](const auto &pair) { return std::apply(refine, pair); });
  };
  if (!llvm::all_of(editor.allOps(), isConsistent))
    chooser.take();
}

/// The IR of the case, if printing it in custom syntax and reading that gives
/// other IR; else null.
static OwnedOp parseIfUnprintable(const Case &testCase, Workspace &workspace) {
  auto parse = [&](StringRef text) {
    return workspace.parse(text, Format::Text, testCase.formatOptions());
  };
  // A resource gets a new name each time that it is read.
  OwnedOp root = StringRef(testCase.body).contains("resource<")
                     ? nullptr
                     : parse(testCase.body);
  OwnedOp copy = root ? parse(printCustom(*root)) : nullptr;
  return copy && printGeneric(*copy) == printGeneric(*root) ? nullptr
                                                            : std::move(root);
}

static bool hidesBody(Operation *op) {
  return llvm::any_of(op->getRegions(),
                      [](Region &region) {
                        return !region.empty() && !region.front().empty();
                      }) &&
         !StringRef(printCustom(op)).trim().contains('\n') &&
         op->getName().getStringRef() != ModuleOp::getOperationName();
}

/// Custom syntax cannot say what an op's definition does not foresee.
template <bool WithHiddenBody>
static void reprint(Case &testCase, Chooser &chooser, Workspace &workspace) {
  OwnedOp root = parseIfUnprintable(testCase, workspace);
  if (!root)
    return;
  bool hasHiddenBody = false;
  root->walk([&](Operation *op) { hasHiddenBody |= hidesBody(op); });
  if (hasHiddenBody == WithHiddenBody && chooser.take())
    testCase.body = printCustom(*root);
}

/// Moves the module's ops that are no symbols into a function. With
/// `NeedsValues` only if they have operands or results, as that is then
/// shorter.
template <bool NeedsValues>
static void wrapInFunction(Editor &editor, Chooser &chooser) {
  SmallVector<Operation *> loose;
  for (Operation &op : *editor.module.getBody())
    if (!op.hasAttr("sym_name") &&
        !op.hasTrait<OpTrait::IsIsolatedFromAbove>() && !isScript(op))
      loose.push_back(&op);
  if (llvm::none_of(loose,
                    [](Operation *op) {
                      return !NeedsValues || op->getNumOperands() ||
                             op->getNumResults();
                    }) ||
      !chooser.take())
    return;
  if (Operation *exit = addPlainFunction(editor, editor.module))
    for (Operation *op : loose)
      passAsArguments(editor, op, exit);
}

/// Moves the ops of a block that nothing branches to into the entry block.
static void makeReachable(Editor &editor, Chooser &chooser) {
  for (Operation *holder : editor.allOps())
    for (Region &region : holder->getRegions())
      for (Block &block : region) {
        if (block.isEntryBlock() || !block.hasNoPredecessors() ||
            block.empty() || region.front().empty() || !chooser.take())
          continue;
        Operation *exit = &region.front().back();
        for (Value argument : block.getArguments())
          argument.replaceAllUsesWith(
              freshValue(editor, argument.getType(), exit));
        for (Operation &op :
             llvm::make_early_inc_range(block.without_terminator()))
          op.moveBefore(exit);
        block.dropAllDefinedValueUses();
        return block.erase();
      }
}

/// Replaces the chosen ops with casts, which mean nothing either.
static void registerOps(Editor &editor, Chooser &chooser) {
  for (Operation *op : llvm::reverse(editor.allOps())) {
    if (op->isRegistered() || !chooser.take())
      continue;
    for (Value result : op->getResults())
      result.replaceAllUsesWith(
          editor
              .create("builtin.unrealized_conversion_cast", op,
                      op->getOperands(), result.getType())
              ->getResult(0));
    op->dropAllDefinedValueUses();
    op->erase();
  }
}

/// A constant of `type`, or else a value that is not known.
static Value ordinaryValue(Editor &editor, Type type, Operation *user) {
  TypedAttr one = editor.builder.getOneAttr(type);
  Operation *constant =
      one ? editor.create(editor.context.scaffolding->constant, user, {}, type,
                          editor.builder.getNamedAttr("value", one))
          : nullptr;
  return constant ? constant->getResult(0) : freshValue(editor, type, user);
}

static void replacePoison(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    if (op->getName().getStringRef() == editor.context.scaffolding->poison &&
        op->getNumResults() == 1 && chooser.take()) {
      op->getResult(0).replaceAllUsesWith(
          ordinaryValue(editor, op->getResult(0).getType(), op));
      op->erase();
    }
}

static void defineArguments(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (OpOperand &operand : op->getOpOperands())
      if (auto argument = dyn_cast<BlockArgument>(operand.get());
          argument &&
          isa<FunctionOpInterface>(argument.getOwner()->getParentOp()) &&
          chooser.take())
        operand.set(editor.newStandIn(argument.getType(),
                                      &argument.getOwner()->front()));
}

/// Ends each empty region as its dialect is likely to.
static void fillRegions(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (Region &region : op->getRegions()) {
      // Some regions are meant to be empty: a declaration's, or an `else`.
      if (op->hasAttr("sym_name") || op->hasTrait<OpTrait::SymbolTable>() ||
          (region.empty() && region.getRegionNumber()) ||
          !(region.empty() || region.front().empty()) || !chooser.take())
        continue;
      editor.builder.setInsertionPointToEnd(
          region.empty() ? &region.emplaceBlock() : &region.front());
      for (StringRef end : {".yield", ".terminator"})
        if (auto name = RegisteredOperationName::lookup(
                (op->getName().getDialectNamespace() + end).str(),
                op->getContext());
            name && region.front().empty())
          editor.builder.create(OperationState(editor.location, *name));
    }
}

static void eraseDeclarations(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    if (isa<FunctionOpInterface>(op) && op->getNumRegions() &&
        op->getRegion(0).empty() && chooser.take())
      op->erase();
}

ArrayRef<Plainer> structurePlainers() {
  constexpr bool needsValidIR = true;
  static constexpr Plainer plainers[] = {
      {Oddity::MisnestedPass, Reduction::ofCase(unnestPasses)},
      {Oddity::HiddenBody, Reduction::ofCase(reprint<true>, Reduction::ToIR),
       needsValidIR},
      {Oddity::GenericOnly, Reduction::ofCase(reprint<false>, Reduction::ToIR),
       needsValidIR},
      {Oddity::SelfUse, Reduction::ofIR(breakCycles), needsValidIR},
      {Oddity::ContradictoryShapes,
       Reduction::ofIR(findContradiction, Reduction::Never), needsValidIR},
      {Oddity::OutsideFunction, Reduction::ofIR(wrapInFunction<true>)},
      {Oddity::OutsideFunction,
       Reduction::ofIR(wrapInFunction<false>, Reduction::Never)},
      {Oddity::OutsideFunction, Reduction::ofIR(leaveInitializer).singly()},
      {Oddity::UnreachableBlock, Reduction::ofIR(makeReachable).singly()},
      {Oddity::UnregisteredOp, Reduction::ofIR(registerOps)},
      {Oddity::Poison, Reduction::ofIR(replacePoison)},
      {Oddity::Argument, Reduction::ofIR(defineArguments, Reduction::Never)},
      {Oddity::EmptyRegion, Reduction::ofIR(fillRegions, Reduction::Never)},
      {Oddity::Declaration,
       Reduction::ofIR(eraseDeclarations, Reduction::Never)}};
  return plainers;
}

} // namespace mlirfuzz
