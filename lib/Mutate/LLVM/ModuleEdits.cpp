// Strategies on a module of LLVM IR.

#include "LLVMEditor.h"

#include "mlirfuzz/Internals/Versions.h"

#include "llvm/FuzzMutate/IRMutator.h"
#include "llvm/FuzzMutate/RandomIRBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace mlirfuzz {

static SmallVector<Type *> usualTypes(LLVMContext &context) {
  SmallVector<Type *> types = {
      Type::getHalfTy(context), Type::getFloatTy(context),
      Type::getDoubleTy(context), PointerType::getUnqual(context)};
  for (unsigned width : {1, 8, 32, 64, 128})
    types.push_back(Type::getIntNTy(context, width));
  for (Type *element : SmallVector<Type *>(types))
    types.push_back(FixedVectorType::get(element, 2));
  return types;
}

template <typename Library>
static bool fuzzMutate(LLVMEditor &editor) {
  RandomIRBuilder builder(static_cast<int>(editor.random.bits()),
                          usualTypes(editor.module.getContext()));
  Library strategy;
  static_cast<IRMutationStrategy &>(strategy).mutate(editor.module, builder);
  return true;
}

static GlobalValue *pickGlobal(LLVMEditor &editor) {
  auto globals = to_vector(make_pointer_range(editor.module.global_values()));
  return globals.empty() ? nullptr : editor.random.pick(globals);
}

static Instruction *pickInstruction(LLVMEditor &editor) {
  SmallVector<Instruction *> all;
  for (Function &function : editor.module)
    append_range(all, make_pointer_range(instructions(function)));
  return all.empty() ? nullptr : editor.random.pick(all);
}

static Constant *makePointer(LLVMEditor &editor, PointerType *type);

/// A constant of any form that `type` can have; null if it has none.
static Constant *makeConstant(LLVMEditor &editor, Type *type) {
  Random &random = editor.random;
  if (!type->isSized())
    return nullptr;
  if (random.oneIn(5))
    return random.pick<Constant *>(
        {PoisonValue::get(type), UndefValue::get(type)});
  if (auto *pointer = dyn_cast<PointerType>(type))
    return makePointer(editor, pointer);
  if (type->isIntegerTy()) {
    Constant *number =
        ConstantInt::get(type, APInt(64, boundaryInteger(random, 1), true)
                                   .sextOrTrunc(type->getIntegerBitWidth()));
    if (!random.oneIn(3))
      return number;
    Constant *address = ConstantExpr::getPtrToInt(
        makePointer(editor, PointerType::getUnqual(type->getContext())), type);
    return random.oneIn(2) ? address
                           : ConstantExpr::get(random.pick({Instruction::Add,
                                                            Instruction::Sub,
                                                            Instruction::Xor}),
                                               address, number);
  }
  if (type->isFloatingPointTy())
    return random.pick({ConstantFP::getNaN(type), ConstantFP::getInfinity(type),
                        ConstantFP::get(type, 1.5)});
  if (isa<TargetExtType>(type))
    return PoisonValue::get(type);
  if (auto *vector = dyn_cast<VectorType>(type);
      vector && (vector->isScalableTy() || random.oneIn(3)))
    return ConstantVector::getSplat(
        vector->getElementCount(),
        makeConstant(editor, vector->getElementType()));
  Constant *zero = Constant::getNullValue(type);
  auto *aggregate = dyn_cast<ConstantAggregateZero>(zero);
  if (!aggregate || aggregate->getElementCount().getKnownMinValue() > 8 ||
      random.oneIn(4))
    return zero;
  SmallVector<Constant *> parts;
  for (unsigned index = 0;
       index < aggregate->getElementCount().getKnownMinValue(); ++index)
    parts.push_back(
        makeConstant(editor, aggregate->getElementValue(index)->getType()));
  return isa<StructType>(type)
             ? ConstantStruct::get(cast<StructType>(type), parts)
         : isa<ArrayType>(type)
             ? ConstantArray::get(cast<ArrayType>(type), parts)
             : ConstantVector::get(parts);
}

static Constant *makePointer(LLVMEditor &editor, PointerType *type) {
  Random &random = editor.random;
  LLVMContext &context = type->getContext();
  Constant *base = pickGlobal(editor);
  Constant *offset = ConstantInt::getSigned(Type::getInt64Ty(context),
                                            boundaryInteger(random, 4));
  if (!base || random.oneIn(6))
    return random.oneIn(2) ? ConstantPointerNull::get(type)
                           : ConstantExpr::getIntToPtr(offset, type);
  auto *function = dyn_cast<Function>(base);
  if (function && function->size() > 1 && random.oneIn(3))
    base = BlockAddress::get(&random.pick(drop_begin(*function)));
  else if (function && random.oneIn(4))
    base = random.pick<Constant *>(
        {DSOLocalEquivalent::get(function), NoCFIValue::get(function)});
  else if (random.oneIn(3))
    base = elementPointer(Type::getInt32Ty(context), base, offset,
                          GEPNoWrapFlags::fromRaw(random.pick({0, 2, 3, 4})));
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(base, type);
}

static bool useConstant(LLVMEditor &editor) {
  Instruction *user = pickInstruction(editor);
  if (!user || !user->getNumOperands() ||
      isa<SwitchInst, GetElementPtrInst>(user))
    return false;
  Use &use = editor.random.pick(user->operands());
  Constant *constant = makeConstant(editor, use->getType());
  if (constant)
    use.set(constant);
  return constant;
}

static bool changeGlobal(LLVMEditor &editor) {
  GlobalValue *global = pickGlobal(editor);
  if (!global)
    return false;
  Constant *pointer = makePointer(editor, global->getType());
  if (auto *variable = dyn_cast<GlobalVariable>(global))
    variable->setInitializer(makeConstant(editor, variable->getValueType()));
  else if (auto *function = dyn_cast<Function>(global))
    (function->*editor.random.pick({&Function::setPersonalityFn,
                                    &Function::setPrefixData,
                                    &Function::setPrologueData}))(pointer);
  else
    global->setOperand(0, pointer);
  return true;
}

static bool addGlobal(LLVMEditor &editor) {
  Module &module = editor.module;
  Random &random = editor.random;
  Instruction *model = pickInstruction(editor);
  Type *type = model && model->getType()->isSized()
                   ? model->getType()
                   : random.pick(usualTypes(module.getContext()));
  if (random.oneIn(3))
    type = random.pick<Type *>(
        {ArrayType::get(type, random.below(3)), StructType::get(type, type)});
  StringRef name = random.pick({"", "g"});
  Constant *pointer =
      makePointer(editor, PointerType::getUnqual(module.getContext()));
  if (random.oneIn(2))
    new GlobalVariable(module, type, random.oneIn(2),
                       GlobalValue::InternalLinkage, makeConstant(editor, type),
                       name);
  else if (random.oneIn(4))
    GlobalIFunc::create(type, 0, GlobalValue::ExternalLinkage, name, pointer,
                        &module);
  else
    GlobalAlias::create(type, 0, GlobalValue::ExternalLinkage, name, pointer,
                        &module);
  return true;
}

/// Gives an instruction or a global some of the module's metadata, under its
/// kind or under any.
static bool attachMetadata(LLVMEditor &editor) {
  LLVMContext &context = editor.module.getContext();
  SmallVector<std::pair<unsigned, MDNode *>> all, own;
  for (GlobalObject &global : editor.module.global_objects())
    global.getAllMetadata(all);
  for (Function &function : editor.module)
    for (Instruction &instruction : instructions(function)) {
      instruction.getAllMetadata(own);
      append_range(all, own);
    }
  Metadata *operand = ConstantAsMetadata::get(
      makeConstant(editor, editor.random.pick(usualTypes(context))));
  SmallVector<StringRef> kinds;
  context.getMDKindNames(kinds);
  auto [kind, node] =
      all.empty() || editor.random.oneIn(3)
          ? std::pair<unsigned, MDNode *>(
                1 + editor.random.below(kinds.size() - 1),
                MDNode::get(context, SmallVector<Metadata *>(
                                         editor.random.below(3), operand)))
          : editor.random.pick(all);
  auto *global = dyn_cast_if_present<GlobalObject>(pickGlobal(editor));
  if (global && editor.random.oneIn(4))
    global->setMetadata(kind, node);
  else if (Instruction *instruction = pickInstruction(editor);
           instruction &&
           isa<DILocation>(node) == (kind == LLVMContext::MD_dbg) &&
           kind != LLVMContext::MD_DIAssignID)
    instruction->setMetadata(kind, node);
  else
    return false;
  return true;
}

/// Adds a seed's globals, so that later edits can combine them with these.
static bool linkSeed(LLVMEditor &editor) {
  const Seed *seed = editor.seeds.pick(editor.random);
  auto other = expectedToOptional(readLLVMModule(
      seed ? seed->testCase.body : "", editor.module.getContext()));
  return other && editor.module.getInstructionCount() < 30 &&
         !Linker::linkModules(editor.module, std::move(*other));
}

ArrayRef<Strategy<LLVMEditor>> llvmModuleStrategies() {
  static constexpr Strategy<LLVMEditor> table[] = {
      {"llvm-inject", 2, fuzzMutate<InjectorIRStrategy>},
      {"llvm-delete", 1, fuzzMutate<InstDeleterIRStrategy>},
      {"llvm-modify", 1, fuzzMutate<InstModificationIRStrategy>},
      {"llvm-call", 1, fuzzMutate<InsertFunctionStrategy>},
      {"llvm-blocks", 1, fuzzMutate<InsertCFGStrategy>},
      {"llvm-phi", 0.5, fuzzMutate<InsertPHIStrategy>},
      {"llvm-sink", 0.5, fuzzMutate<SinkInstructionStrategy>},
      {"llvm-shuffle", 0.5, fuzzMutate<ShuffleBlockStrategy>},
      {"llvm-constant", 6, useConstant},
      {"llvm-global-change", 3, changeGlobal},
      {"llvm-global-add", 2, addGlobal},
      {"llvm-metadata-attach", 5, attachMetadata},
      {"llvm-link", 1, linkSeed}};
  return table;
}

} // namespace mlirfuzz
