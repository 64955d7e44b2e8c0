#include "mlirfuzz/Mutate/IR/Editor.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;

namespace mlirfuzz {

bool isTerminator(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>();
}

OperationState stateOf(Operation *op) {
  OperationState state(op->getLoc(), op->getName());
  state.addOperands(op->getOperands());
  state.addTypes(op->getResultTypes());
  state.addAttributes(op->getAttrDictionary().getValue());
  state.addSuccessors(op->getSuccessors());
  return state;
}

Editor::Editor(ModuleOp module, Random &random, Vocabulary &vocabulary,
               MutationContext &context)
    : module(module), random(random), vocabulary(vocabulary), context(context),
      builder(module.getContext()), location(builder.getUnknownLoc()) {
  module.getBody()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
}

static bool isScaffolding(Operation *op) {
  return isa<FunctionOpInterface, ModuleOp>(op) ||
         op->hasTrait<OpTrait::ConstantLike>() ||
         (isTerminator(op) && !op->getNumSuccessors());
}

Operation *Editor::pickOp(function_ref<bool(Operation *)> suits) {
  const Focus &focus = context.focus;
  size_t index = random.weighted(ops.size(), [&](size_t index) -> double {
    Operation *op = ops[index];
    if (suits && !suits(op))
      return 0;
    bool inFocus = llvm::is_contained(focus.dialects,
                                      op->getName().getDialectNamespace()) ||
                   llvm::is_contained(focus.ops, op->getName().getStringRef());
    return (isScaffolding(op) ? 1 : 5) * (inFocus ? 4 : 1) *
           context.promiseOf(op->getName());
  });
  if (index == ops.size())
    return nullptr;
  if (!isScaffolding(ops[index]))
    subject = ops[index]->getName();
  return ops[index];
}

OpOperand *Editor::pickOperand() {
  Operation *op =
      pickOp([](Operation *op) { return op->getNumOperands() > 0; });
  return op ? &random.pick(op->getOpOperands()) : nullptr;
}

Operation *Editor::pickPosition() {
  Operation *position = pickOp([](Operation *op) {
    return !op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
  });
  return position ? position : addFunction(module);
}

std::optional<OperationName> Editor::pickOpName() {
  if (!context.focus.ops.empty() && random.oneIn(3))
    if (auto name = RegisteredOperationName::lookup(
            random.pick(context.focus.ops), builder.getContext()))
      return *name;
  ArrayRef<OperationName> names;
  Operation *op = pickOp([](Operation *op) { return !isScaffolding(op); });
  if (op && context.focus.dialects.empty() && !random.oneIn(3))
    names = context.seeds.opsOf(op->getName().getDialectNamespace());
  if (names.empty())
    names = context.seeds.pickDialect(random);
  return names.empty() ? std::nullopt : std::optional(random.pick(names));
}

SmallVector<Value> Editor::visibleValues(Operation *op) {
  SmallVector<Value> values;
  for (; op->getBlock(); op = op->getParentOp()) {
    Block *block = op->getBlock();
    for (Operation *at = op->getPrevNode(); at; at = at->getPrevNode())
      llvm::append_range(values, at->getResults());
    llvm::append_range(values, block->getArguments());
    if (Block &entry = block->getParent()->front(); block != &entry) {
      for (Operation &earlier : entry)
        llvm::append_range(values, earlier.getResults());
      llvm::append_range(values, entry.getArguments());
    }
    if (op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  return values;
}

Value Editor::existingValue(Type type, Operation *user) {
  SmallVector<Value> values = visibleValues(user);
  llvm::erase_if(values, [&](Value value) { return value.getType() != type; });
  if (values.empty())
    return nullptr;
  // Patterns match chains of ops, and the nearest values make chains.
  return values[std::min(random.below(values.size()),
                         random.below(values.size()))];
}

std::optional<std::string> Editor::complaintAbout(Operation *op) {
  context.workspace.takeError();
  context.inVerifier = module;
  bool isValid = succeeded(verify(op));
  context.inVerifier = nullptr;
  return isValid ? std::nullopt
                 : std::optional(context.workspace.takeError().message);
}

SmallVector<Type> Editor::inferredTypes(Operation *op, StringRef complaint) {
  // Inference may assume what the verifier checks before it.
  SmallVector<Type> types;
  auto inference = dyn_cast<InferTypeOpInterface>(op);
  if (!inference || !isAboutInferredTypes(complaint) ||
      failed(inference.inferReturnTypes(
          op->getContext(), std::nullopt, op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), types)) ||
      types.size() != op->getNumResults() || llvm::is_contained(types, Type()))
    types.clear();
  return types;
}

Operation *Editor::create(StringRef name, Operation *position,
                          ValueRange operands, TypeRange results,
                          ArrayRef<NamedAttribute> attributes,
                          BlockRange successors) {
  if (!RegisteredOperationName::lookup(name, builder.getContext()))
    return nullptr;
  builder.setInsertionPoint(position);
  return builder.create(OperationState(location, name, operands, results,
                                       attributes, successors));
}

/// Where to define a value for `user`. Many regions allow only their own ops.
static Operation *definitionPoint(Operation *user, Random &random) {
  if (random.oneIn(8))
    return user;
  while (!user->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
    user = user->getParentOp();
  return user;
}

Value Editor::newConstant(Type type, Operation *user) {
  // The sizes that the user works on are the edges of its valid range.
  SmallVector<int64_t> sizes = {2};
  for (Type other : user->getOperandTypes())
    if (auto shaped = dyn_cast<ShapedType>(other); shaped && shaped.hasRank()) {
      llvm::append_range(sizes, shaped.getShape());
      sizes.push_back(shaped.getRank());
    }
  TypedAttr value =
      boundaryConstant(type, random, vocabulary, random.pick(sizes));
  if (!value)
    return nullptr;
  Operation *position = definitionPoint(user, random);
  builder.setInsertionPoint(position);
  Operation *constant = nullptr;
  if (Dialect *dialect = user->getDialect())
    constant = dialect->materializeConstant(builder, value, type, location);
  if (!constant)
    constant = create(context.scaffolding->constant, position, {}, type,
                      builder.getNamedAttr("value", value));
  return constant ? constant->getResult(0) : Value();
}

Value Editor::newPoison(Type type, Operation *user) {
  Operation *poison = create(context.scaffolding->poison,
                             definitionPoint(user, random), {}, type);
  return poison ? poison->getResult(0) : Value();
}

Value Editor::newArgument(Type type, Operation *user) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(
      user->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
  return function ? appendArgument(function, type) : Value();
}

Value Editor::anyValue(Type type, Operation *user) {
  Value value;
  if (!random.oneIn(4))
    value = existingValue(type, user);
  if (!value && random.oneIn(2))
    value = newConstant(type, user);
  if (!value && !random.oneIn(12))
    value = newArgument(type, user);
  if (!value && random.oneIn(2))
    value = newPoison(type, user);
  return value ? value : newStandIn(type, definitionPoint(user, random));
}

Value Editor::newStandIn(Type type, Operation *user) {
  if (!context.scaffolding->hasStandIns)
    if (Value value = context.scaffolding->poison.empty()
                          ? newConstant(type, user)
                          : newPoison(type, user))
      return value;
  return create("builtin.unrealized_conversion_cast", user, {}, type)
      ->getResult(0);
}

StringAttr Editor::unusedSymbol(Operation *table) {
  for (unsigned number = 0;; ++number) {
    StringAttr name = builder.getStringAttr("f" + Twine(number));
    if (!SymbolTable::lookupSymbolIn(table, name))
      return name;
  }
}

Operation *Editor::declareFunction(Operation *near, TypeRange inputs) {
  Operation *table = SymbolTable::getNearestSymbolTable(near);
  if (!table || !context.scaffolding->hasFunctions ||
      !RegisteredOperationName::lookup("func.func", builder.getContext()))
    return nullptr;
  OperationState state(location, "func.func");
  state.addAttribute("sym_name", unusedSymbol(table));
  state.addAttribute("function_type",
                     TypeAttr::get(builder.getFunctionType(inputs, {})));
  state.addRegion();
  builder.setInsertionPointToStart(&table->getRegion(0).front());
  return builder.create(state);
}

Operation *Editor::addFunction(Operation *near) {
  Operation *function = declareFunction(near, {});
  if (!function)
    return nullptr;
  builder.createBlock(&function->getRegion(0));
  return builder.create(OperationState(location, "func.return"));
}

void Editor::keepAlive(Operation *op) {
  SmallVector<Value> unused;
  for (Value result : op->getResults()) {
    if (!result.use_empty())
      continue;
    SmallVector<OpOperand *> later;
    for (Operation *at = op->getNextNode(); at; at = at->getNextNode())
      for (OpOperand &operand : at->getOpOperands())
        if (operand.get().getType() == result.getType())
          later.push_back(&operand);
    if (!later.empty() && random.oneIn(2))
      random.pick(later)->set(result);
    else
      unused.push_back(result);
  }
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (unused.empty() || !op->getNextNode() || !function ||
      function->getName().getStringRef() != "func.func")
    return;
  if (op->getParentOp() == function &&
      function.getFunctionBody().hasOneBlock() &&
      op->getBlock()->back().hasTrait<OpTrait::VariadicOperands>()) {
    Operation &exit = op->getBlock()->back();
    for (Value result : unused)
      if (succeeded(function.insertResult(function.getNumResults(),
                                          result.getType(), {})))
        exit.insertOperands(exit.getNumOperands(), result);
  } else if (Operation *sink =
                 declareFunction(op, ValueRange(unused).getTypes())) {
    SymbolTable::setSymbolVisibility(sink, SymbolTable::Visibility::Private);
    create("func.call", op->getNextNode(), unused, {},
           builder.getNamedAttr("callee", SymbolRefAttr::get(sink)));
  }
}

void Editor::erase(Operation *op) {
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    auto forwarded = llvm::find_if(op->getOperands(), [&](Value operand) {
      return operand.getType() == result.getType() &&
             operand.getDefiningOp() != op;
    });
    result.replaceAllUsesWith(forwarded != op->operand_end()
                                  ? *forwarded
                                  : anyValue(result.getType(), op));
  }
  op->dropAllDefinedValueUses();
  op->erase();
}

void Editor::inlineBlock(Block &block) {
  Operation *holder = block.getParentOp();
  for (Operation &op : llvm::make_early_inc_range(block))
    if (!isTerminator(&op) && !op.getNumSuccessors())
      op.moveBefore(holder);
  repairOperands(module);
  erase(holder);
}

void Editor::repairOperands(Operation *op) {
  SmallVector<OpOperand *> broken;
  DominanceInfo dominance;
  op->walk([&](Operation *user) {
    Operation *scope = user->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    for (OpOperand &operand : user->getOpOperands())
      if (scope &&
          (!scope->isAncestor(operand.get().getParentRegion()->getParentOp()) ||
           !dominance.properlyDominates(operand.get(), user)))
        broken.push_back(&operand);
  });
  for (OpOperand *operand : broken)
    operand->set(anyValue(operand->get().getType(), operand->getOwner()));
}

Operation *Editor::rebuild(Operation *op, OperationState &state) {
  if (state.regions.empty())
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
  builder.setInsertionPoint(op);
  Operation *rebuilt = builder.create(state);
  for (auto [before, after] :
       llvm::zip(op->getResults(), rebuilt->getResults()))
    before.replaceAllUsesWith(after);
  erase(op);
  return rebuilt;
}

} // namespace mlirfuzz
