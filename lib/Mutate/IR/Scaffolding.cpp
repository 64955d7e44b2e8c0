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

Value appendArgument(FunctionOpInterface function, Type type) {
  auto arguments = llvm::to_vector(function.getArgumentTypes());
  unsigned index = arguments.size();
  arguments.push_back(type);
  Type signature;
  // The interface cannot do this for an llvm.func that returns void.
  if (auto old = dyn_cast<LLVM::LLVMFunctionType>(function.getFunctionType()))
    signature = old.clone(arguments, old.getReturnTypes());
  else if (isa<FunctionType>(function.getFunctionType()))
    signature = function.cloneTypeWith(arguments, function.getResultTypes());
  if (!signature)
    return nullptr;
  function_interface_impl::insertFunctionArguments(
      function, index, type, DictionaryAttr(),
      Location(UnknownLoc::get(type.getContext())), index, signature);
  return function.getArgument(index);
}

} // namespace mlirfuzz
