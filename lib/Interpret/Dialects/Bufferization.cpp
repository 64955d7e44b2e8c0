// The rules of the bufferization dialect.

#include "../Rules.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

static View newBuffer(Machine &machine, Type type, const Datum &contents,
                      Point sizes, Memory::Origin origin) {
  Type element = getElementTypeOrSelf(type);
  auto ranked = dyn_cast<MemRefType>(type);
  View view = machine.memory.allocate(
      ranked
          ? ranked
          : MemRefType::get(Shape(sizes.size(), ShapedType::kDynamic), element),
      sizes, origin);
  machine.memory.fill(view, element, contents);
  return view;
}

static Data deallocate(Machine &machine, bufferization::DeallocOp op) {
  Data owned(op.getRetained().size(), Scalar::ofBool(false));
  llvm::SmallSetVector<int64_t, 4> doomed;
  for (auto [memref, condition] :
       llvm::zip(op.getMemrefs(), op.getConditions())) {
    if (!machine.truth(machine.scalar(condition)))
      continue;
    int64_t address = machine.view(memref).allocated;
    bool isRetained = false;
    for (auto [retained, owns] : llvm::zip(op.getRetained(), owned))
      if (machine.view(retained).allocated == address) {
        owns = Scalar::ofBool(true);
        isRetained = true;
      }
    if (!isRetained)
      doomed.insert(address);
  }
  for (int64_t address : doomed)
    machine.memory.free(address);
  return owned;
}

void addBufferizationRules(Semantics &table) {
  table.add([](Machine &machine, bufferization::DeallocTensorOp) {
    machine.unsettled("a tensor that may not own its memory is freed");
  });
  table.add(deallocate);
  table.add([](Machine &machine, bufferization::AllocTensorOp op) {
    return op.getCopy()
               ? machine.get(op.getCopy())
               : machine.splat(
                     machine.sizes(op.getType(), op.getDynamicSizes()),
                     Scalar::unspecified(op.getType().getElementType()));
  });
  table.add([](Machine &machine, bufferization::CloneOp op) {
    View source = machine.view(op.getInput());
    View copy = newBuffer(
        machine, op.getType(),
        machine.memory.contents(source, op.getType().getElementType()),
        source.sizes, Memory::Heap);
    // The two may be one buffer, so neither may change.
    if (machine.options.isReference) {
      machine.memory.freeze(source.aligned);
      machine.memory.freeze(copy.aligned);
    }
    return copy.datum();
  });
  // A tensor and its buffer may share memory, so the reference may neither
  // write nor free it.
  table.add([](Machine &machine, bufferization::ToBufferOp op) {
    const Datum &tensor = machine.get(op.getTensor());
    View view = newBuffer(machine, op.getType(), tensor, tensor.shape,
                          machine.options.isReference ? Memory::Argument
                                                      : Memory::Heap);
    if (machine.options.isReference)
      machine.memory.freeze(view.aligned);
    return view.datum();
  });
  table.add([](Machine &machine, bufferization::ToTensorOp op) {
    View view = machine.view(op.getBuffer());
    Type element = getElementTypeOrSelf(op.getBuffer());
    Datum contents = machine.memory.contents(view, element);
    if (machine.options.isReference && machine.isRunning()) {
      if (op.getWritable())
        machine.memory.fill(
            view, element,
            machine.splat(view.sizes, Scalar::unspecified(element)));
      machine.memory.freeze(view.aligned);
    }
    return contents;
  });
  table.add([](Machine &machine,
               bufferization::MaterializeInDestinationOp op) -> Data {
    const Datum &source = machine.get(op.getSource());
    if (!machine.require(source.shape == machine.sizes(op.getDest()),
                         "the shapes differ") ||
        op->getNumResults())
      return {source};
    machine.memory.fill(machine.view(op.getDest()),
                        getElementTypeOrSelf(op.getDest()), source);
    return {};
  });
}

} // namespace mlirfuzz
