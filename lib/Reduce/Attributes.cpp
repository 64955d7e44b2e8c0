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

SmallVector<Type> typesIn(Editor &editor) {
  llvm::SetVector<Type> types;
  auto add = [&](Type root) {
    root.walk([&](Type type) { types.insert(type); });
  };
  for (Operation *op : editor.allOps()) {
    llvm::for_each(op->getResultTypes(), add);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArgumentTypes(), add);
    for (NamedAttribute named : op->getAttrDictionary())
      if (auto type = dyn_cast<TypeAttr>(named.getValue()))
        add(type.getValue());
  }
  return types.takeVector();
}

void reduceShapes(Editor &editor, Chooser &chooser) {
  llvm::SetVector<int64_t> sizes;
  for (Type type : typesIn(editor))
    if (std::optional<ShapedParts> parts = ShapedParts::of(type)) {
      sizes.insert_range(parts->shape);
      if (parts->shape.size() > 1 && chooser.take()) {
        parts->shape.pop_back();
        replaceType(editor, type, parts->build());
        return;
      }
    }
  for (int64_t size : sizes)
    if (size > 4 && chooser.take()) {
      replaceDimension(editor, size, 4);
      return;
    }
}

} // namespace mlirfuzz
