#include "Runnable.h"

#include "mlirfuzz/Mutate/IR/Values.h"
#include "mlirfuzz/Refine/Arguments.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr int64_t kLargestSize = 8;

/// Whether the op's results stand for any value, or for memory that nothing has
/// filled.
static bool isSource(Operation *op, Random &random) {
  StringRef name = op->getName().getStringRef();
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    auto callee =
        dyn_cast_if_present<FunctionOpInterface>(call.resolveCallable());
    return callee && callee.isExternal() && op->getNumResults();
  }
  if (name == "memref.alloc" || name == "tensor.empty")
    return isa<FunctionOpInterface>(op->getParentOp()) && !random.oneIn(3) &&
           llvm::none_of(op->getUsers(), [](Operation *user) {
             return hasEffect<MemoryEffects::Free>(user);
           });
  return (!op->isRegistered() && !op->getNumRegions() && op->getNextNode()) ||
         name == "ub.poison" ||
         (isa<UnrealizedConversionCastOp>(op) && !op->getNumOperands());
}

void closeProgram(Editor &editor) {
  SmallVector<Operation *> ops;
  editor.module.walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : llvm::reverse(ops)) {
    auto function = op->getParentOfType<FunctionOpInterface>();
    if (!function)
      continue;
    if (isSource(op, editor.random) &&
        SymbolTable::symbolKnownUseEmpty(function, editor.module)) {
      for (Value result : op->getResults())
        if (Value argument = result.use_empty()
                                 ? Value()
                                 : editor.newArgument(result.getType(), op))
          result.replaceAllUsesWith(argument);
      if (op->use_empty())
        op->erase();
    } else if (op->getNumResults() && op->use_empty() &&
               !op->hasTrait<OpTrait::ConstantLike>() &&
               llvm::all_of(op->getResultTypes(), isObservable) &&
               !isa<BaseMemRefType>(op->getResult(0).getType())) {
      editor.keepAlive(op);
    }
  }
  for (auto function : editor.module.getOps<FunctionOpInterface>())
    if (!function.isExternal() && entryPointsOf(editor.module).empty())
      SymbolTable::setSymbolVisibility(function,
                                       SymbolTable::Visibility::Public);
}

bool shrinkSizes(Editor &editor) {
  std::map<int64_t, int64_t> smaller;
  auto note = [&](int64_t size) {
    if (size > kLargestSize)
      smaller[size] = 0;
  };
  editor.module.walk([&](Operation *op) {
    for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                        llvm::to_vector(op->getResultTypes())))
      if (auto parts = ShapedParts::of(type))
        llvm::for_each(parts->shape, note);
    if (auto bound = op->getAttrOfType<AffineMapAttr>("upperBoundMap");
        bound && bound.getValue().isSingleConstant())
      note(bound.getValue().getSingleConstantResult());
  });
  // What was larger stays at least as large, so that accesses stay in bounds.
  int64_t next = std::max<int64_t>(2, kLargestSize + 1 - std::ssize(smaller) -
                                          editor.random.between(0, 3));
  for (auto &[size, small] : smaller)
    replaceDimension(editor, size, small = std::min(next++, kLargestSize));

  // Bounds and constants repeat the sizes.
  AttrTypeReplacer numbers;
  numbers.addReplacement([&](IntegerAttr number) -> Attribute {
    return number.getType().isIndex() && smaller.contains(number.getInt())
               ? IntegerAttr::get(number.getType(), smaller[number.getInt()])
               : number;
  });
  numbers.addReplacement([&](AffineMapAttr attribute) -> Attribute {
    AffineMap map = attribute.getValue();
    return map.isSingleConstant() &&
                   smaller.contains(map.getSingleConstantResult())
               ? AffineMapAttr::get(AffineMap::getConstantMap(
                     smaller[map.getSingleConstantResult()], map.getContext()))
               : attribute;
  });
  if (!smaller.empty())
    numbers.recursivelyReplaceElementsIn(editor.module);
  return !smaller.empty();
}

} // namespace mlirfuzz
