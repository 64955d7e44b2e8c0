#include "mlirfuzz/Mutate/IR/Mending.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace mlirfuzz {

/// How many ops are mended or erased for one edit.
static constexpr int kMaxRounds = 4;

void updateFunctionTypes(Editor &editor) {
  editor.module.walk([&](FunctionOpInterface function) {
    if (function.isExternal() || !isa<FunctionType>(function.getFunctionType()))
      return;
    SmallVector<Type> results(function.getResultTypes());
    for (Block &block : function.getFunctionBody())
      if (!block.empty() && block.back().hasTrait<OpTrait::ReturnLike>() &&
          block.back().getNumOperands() == results.size())
        results = llvm::to_vector(block.back().getOperandTypes());
    function.setType(editor.builder.getFunctionType(
        TypeRange(
            function.getArguments().take_front(function.getNumArguments())),
        results));
  });
}

/// The op that `complaint` is about; null if that is not clear.
static Operation *findObjector(Editor &editor, StringRef complaint) {
  StringRef name = opNamedIn(complaint);
  if (name.empty() && editor.subject)
    name = editor.subject->getStringRef();
  SmallVector<Operation *> named;
  editor.module.getBody()->walk([&](Operation *op) {
    if (op->getName().getStringRef() == name)
      named.push_back(op);
  });
  for (Operation *op : named)
    if (op == named.back() || editor.complaintAbout(op))
      return op;
  return nullptr;
}

/// Gives the results of `op` the types that it infers, or that `complaint`
/// names.
static bool obey(Editor &editor, Operation *op, StringRef complaint) {
  SmallVector<Type> wanted = editor.inferredTypes(op, complaint);
  for (auto [result, type] : llvm::zip(op->getResults(), wanted))
    result.setType(type);
  if (!wanted.empty() || op->getNumResults() != 1)
    return !wanted.empty();
  Value result = op->getResult(0);
  for (StringRef text : shapedTypesNamedIn(complaint))
    if (Type type = editor.vocabulary.type(text);
        type && type != result.getType() &&
        type.getTypeID() == result.getType().getTypeID() &&
        !llvm::is_contained(op->getOperandTypes(), type)) {
      result.setType(type);
      return true;
    }
  return false;
}

/// Gives the other values of `op` one property of one of them, or makes the
/// sizes of its results unknown.
static bool assimilate(Editor &editor, Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  llvm::erase_if(types, [](Type type) { return !ShapedParts::of(type); });
  if (types.empty())
    return false;
  ShapedParts model = *ShapedParts::of(editor.random.pick(types));
  enum Property : uint8_t { Element, Shape, Unknown };
  Property property = editor.random.pick({Element, Shape, Unknown});

  bool changed = false;
  auto adapt = [&](Type type) -> Type {
    std::optional<ShapedParts> parts = ShapedParts::of(type);
    if (!parts)
      return type;
    if (property == Element)
      parts->element = model.element;
    else if (property == Shape)
      std::tie(parts->isRanked, parts->shape, parts->scalable) =
          std::tie(model.isRanked, model.shape, model.scalable);
    else if (parts->kind != ShapedParts::Vector)
      llvm::fill(parts->shape, ShapedType::kDynamic);
    Type built = parts->build();
    changed |= built && built != type;
    return built ? built : type;
  };
  for (Value result : op->getResults())
    result.setType(adapt(result.getType()));
  if (property != Unknown)
    for (OpOperand &operand : op->getOpOperands())
      if (Type type = adapt(operand.get().getType());
          type != operand.get().getType())
        operand.set(editor.anyValue(type, op));
  return changed;
}

bool mend(Editor &editor, std::string complaint) {
  for (int round = 0; round < kMaxRounds; ++round) {
    Operation *op = findObjector(editor, complaint);
    if (!op || isTerminator(op) || op->hasAttr("sym_name"))
      return false;
    // No other type helps an op that takes none of this kind.
    bool isRefusal = rejectedOperand(complaint) || rejectedResult(complaint);
    if (isRefusal || !obey(editor, op, complaint)) {
      if (editor.subject && op->getName() != editor.subject)
        editor.erase(op);
      else if (isRefusal || !assimilate(editor, op))
        return false;
    }
    updateFunctionTypes(editor);
    std::optional<std::string> next = editor.complaintAbout(editor.module);
    if (!next)
      return true;
    complaint = std::move(*next);
  }
  return false;
}

} // namespace mlirfuzz
