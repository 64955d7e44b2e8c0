#include "mlirfuzz/Mutate/IR/Scaffolding.h"

#include "mlirfuzz/Internals/Versions.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace mlirfuzz {

std::vector<std::string> exportableDialects(Format format) {
  DialectRegistry registry;
  infoOf(format).exporting.addDialects(registry);
  auto names = dialectNamesIn(registry);
  return {names.begin(), names.end()};
}

const Scaffolding &Scaffolding::of(const Pipeline &pipeline) {
  static constexpr Scaffolding usual{"arith.constant", "ub.poison", "cf.br",
                                     "cf.cond_br",     true,        true};
  static constexpr Scaffolding exportable[] = {
      {"llvm.mlir.constant", "llvm.mlir.poison", "llvm.br", "llvm.cond_br"},
      {"spirv.Constant", "spirv.Undef", "spirv.Branch",
       "spirv.BranchConditional"},
      {"emitc.constant", "", "cf.br", "cf.cond_br", /*hasFunctions=*/true}};
  if (pipeline.translation && pipeline.steps.empty())
    for (StringRef dialect : exportableDialects(*pipeline.translation))
      for (const Scaffolding &scaffolding : exportable)
        if (scaffolding.constant.split('.').first == dialect)
          return scaffolding;
  return usual;
}

/// Null if the function cannot have that signature. The interface cannot make
/// one for an llvm.func that returns void.
static Type signatureFor(FunctionOpInterface function, ArrayRef<Type> arguments,
                         ArrayRef<Type> results) {
  if (auto old = dyn_cast<LLVM::LLVMFunctionType>(function.getFunctionType()))
    return old.clone(arguments, results.empty()
                                    ? LLVM::LLVMVoidType::get(old.getContext())
                                    : results[0]);
  return isa<FunctionType>(function.getFunctionType())
             ? function.cloneTypeWith(arguments, results)
             : Type();
}

void setResult(FunctionOpInterface function, Type type) {
  if (Type signature =
          signatureFor(function, function.getArgumentTypes(), type))
    function.setType(signature);
}

bool eraseArguments(FunctionOpInterface function,
                    const llvm::BitVector &erased) {
  SmallVector<Type> storage;
  SmallVector<Type> kept(
      filterTypesOut(function.getArgumentTypes(), erased, storage));
  Type signature = signatureFor(function, kept, function.getResultTypes());
  if (signature)
    function_interface_impl::eraseFunctionArguments(function, erased,
                                                    signature);
  return signature != nullptr;
}

bool eraseResult(FunctionOpInterface function, unsigned index) {
  auto kept = llvm::to_vector(function.getResultTypes());
  llvm::BitVector erased(kept.size());
  kept.erase(kept.begin() + index);
  Type signature = signatureFor(function, function.getArgumentTypes(), kept);
  if (signature)
    function_interface_impl::eraseFunctionResults(function, erased.set(index),
                                                  signature);
  return signature != nullptr;
}

Value appendArgument(FunctionOpInterface function, Type type) {
  auto arguments = llvm::to_vector(function.getArgumentTypes());
  unsigned index = arguments.size();
  arguments.push_back(type);
  Type signature = signatureFor(function, arguments, function.getResultTypes());
  if (!signature)
    return nullptr;
  function_interface_impl::insertFunctionArguments(
      function, index, type, DictionaryAttr(),
      Location(UnknownLoc::get(type.getContext())), index, signature);
  return function.getArgument(index);
}

} // namespace mlirfuzz
