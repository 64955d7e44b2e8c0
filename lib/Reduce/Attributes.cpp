// Reductions of attributes, constants and types: what is left that is unusual
// is then part of the cause.

#include "Reductions.h"

#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

void eraseAttributes(Editor &editor, Chooser &chooser) {
  editor.module->walk([&](Operation *op) {
    const OpDefinition *definition =
        OpDefinitions::get().lookup(op->getName().getStringRef());
    for (NamedAttribute named : op->getAttrDictionary()) {
      bool isRequired =
          named.getName().strref().ends_with("SegmentSizes") ||
          (definition &&
           llvm::any_of(definition->attributes, [&](auto &declared) {
             return declared.name == named.getName() && !declared.isOptional;
           }));
      if (!isRequired && chooser.take())
        op->removeAttr(named.getName());
    }
  });
}

void simplifyConstants(Editor &editor, Chooser &chooser) {
  for (Operation *op : editor.allOps())
    for (NamedAttribute named : op->getAttrDictionary()) {
      auto dense = dyn_cast<DenseElementsAttr>(named.getValue());
      auto integer = dyn_cast<IntegerAttr>(named.getValue());
      if (dense && !dense.isSplat() && !dense.empty() && chooser.take())
        op->setAttr(named.getName(),
                    DenseElementsAttr::get(dense.getType(),
                                           *dense.value_begin<Attribute>()));
      else if (integer && integer.getValue().getActiveBits() > 3 &&
               chooser.take())
        op->setAttr(named.getName(), IntegerAttr::get(integer.getType(), 1));
    }
}

/// The types that are plainer than `type` in one respect.
static SmallVector<Type> plainerTypes(Type type, Builder &builder) {
  if (isa<IntegerType>(type) && !type.isSignlessInteger(32) &&
      !type.isSignlessInteger(1))
    return {builder.getI32Type()};
  if (isa<FloatType>(type) && !type.isF32())
    return {builder.getF32Type()};
  std::optional<ShapedParts> parts = ShapedParts::of(type);
  SmallVector<Type> plainer;
  auto offer = [&](function_ref<void(ShapedParts &)> edit) {
    ShapedParts edited = *parts;
    edit(edited);
    if (Type other = edited.build(); other && other != type)
      plainer.push_back(other);
  };
  if (!parts)
    return plainer;
  offer([](ShapedParts &p) { p.annotation = nullptr; });
  offer([](ShapedParts &p) { p.memorySpace = nullptr; });
  offer([](ShapedParts &p) { p.scalable.clear(); });
  if (parts->shape.size() > 1)
    offer([](ShapedParts &p) { p.shape.pop_back(); });
  return plainer;
}

void simplifyTypes(Editor &editor, Chooser &chooser) {
  llvm::SetVector<Type> types;
  llvm::SetVector<int64_t> sizes;
  for (Operation *op : editor.allOps())
    for (TypeRange range :
         {TypeRange(op->getOperands()), TypeRange(op->getResults())})
      for (Type type : range) {
        types.insert(type);
        types.insert(getElementTypeOrSelf(type));
        if (auto parts = ShapedParts::of(type))
          sizes.insert_range(parts->shape);
      }
  for (Type type : types)
    for (Type plainer : plainerTypes(type, editor.builder))
      if (chooser.take()) {
        replaceType(editor, type, plainer);
        return;
      }
  for (int64_t size : sizes)
    if (size > 4 && chooser.take()) {
      replaceDimension(editor, size, 4);
      return;
    }
}

} // namespace mlirfuzz
