// The rules of the memref dialect.

#include "../Rules.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

Datum loadElement(Machine &machine, Value memref, Point point) {
  Type element = getElementTypeOrSelf(memref);
  return machine.memory.load(
      machine.memory.addressOf(machine.view(memref), point, element), element);
}

void storeElement(Machine &machine, Value memref, Point point,
                  const Datum &value) {
  Type element = getElementTypeOrSelf(memref);
  machine.memory.store(
      machine.memory.addressOf(machine.view(memref), point, element), element,
      value);
}

template <typename Op, Memory::Origin Origin>
static Datum allocate(Machine &machine, Op op) {
  machine.supports(op.getSymbolOperands().empty(), "a layout with symbols");
  return machine.memory
      .allocate(op.getType(), machine.sizes(op.getType(), op.getDynamicSizes()),
                Origin)
      .datum();
}

static Datum getGlobal(Machine &machine, memref::GetGlobalOp op) {
  auto global =
      machine.program.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
          op, op.getNameAttr());
  if (auto found = machine.globals.find(global); found != machine.globals.end())
    return found->second;
  MemRefType type = op.getType();
  View view = machine.memory.allocate(type, type.getShape(), Memory::Global);
  if (Attribute initial = global.getInitialValueAttr();
      initial && !global.isUninitialized() &&
      machine.supports(widthOf(type.getElementType()), "a global of vectors"))
    machine.memory.fill(
        view, type.getElementType(),
        machine.constant(initial, RankedTensorType::get(
                                      type.getShape(), type.getElementType())));
  if (global.getConstant())
    machine.memory.freeze(view.aligned);
  return machine.globals[global] = view.datum();
}

static void copy(Machine &machine, memref::CopyOp op) {
  View from = machine.view(op.getSource()), to = machine.view(op.getTarget());
  Type element = getElementTypeOrSelf(op.getSource());
  // The elements are copied in any order.
  Memory::Parallel elements(machine.memory);
  if (machine.require(from.sizes == to.sizes, "the shapes differ") &&
      machine.step(countOf(from.sizes)))
    forEachPoint(from.sizes, [&](Point point) {
      ++elements.iteration;
      Memory &memory = machine.memory;
      memory.store(
          memory.addressOf(to, point, element), element,
          memory.load(memory.addressOf(from, point, element), element));
      return machine.isRunning();
    });
}

static Datum subview(Machine &machine, memref::SubViewOp op) {
  View source = machine.view(op.getSource());
  Slice slice = Slice::of(machine, op, source.sizes);
  if (!machine.isRunning())
    return {};
  View result{source.allocated, source.aligned,
              source.positionOf(slice.offsets)};
  llvm::SmallBitVector dropped = op.getDroppedDims();
  for (const auto &[dimension, size, step, stride] :
       llvm::enumerate(slice.sizes, slice.strides, source.strides))
    if (!dropped.test(dimension)) {
      result.sizes.push_back(size);
      result.strides.push_back(
          static_cast<int64_t>(static_cast<uint64_t>(step) * stride));
    }
  return result.datum();
}

static Datum collapse(Machine &machine, memref::CollapseShapeOp op) {
  View source = machine.view(op.getSrc()),
       result{source.allocated, source.aligned, source.offset};
  if (!machine.isRunning())
    return {};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    int64_t size = 1, stride = source.strides[group.back()];
    for (int64_t dimension : llvm::reverse(group)) {
      if (source.sizes[dimension] == 1)
        continue;
      if (size == 1)
        stride = source.strides[dimension];
      machine.require(source.strides[dimension] == stride * size ||
                          !countOf(source.sizes),
                      "the dimensions are not contiguous");
      size *= source.sizes[dimension];
    }
    result.sizes.push_back(size);
    result.strides.push_back(stride);
  }
  return result.datum();
}

static Datum expand(Machine &machine, memref::ExpandShapeOp op) {
  View source = machine.view(op.getSrc()),
       result{source.allocated, source.aligned, source.offset,
              machine.integers(op.getMixedOutputShape())};
  result.strides.assign(result.sizes.size(), 1);
  for (auto [group, size, stride] :
       llvm::zip(op.getReassociationIndices(), source.sizes, source.strides)) {
    Point sizes = Point(result.sizes).slice(group.front(), group.size());
    if (machine.require(std::ranges::min(sizes) >= 0 && countOf(sizes) == size,
                        "the sizes do not match"))
      for (auto [dimension, inner] : llvm::zip(group, stridesOf(sizes)))
        result.strides[dimension] = stride * inner;
  }
  return result.datum();
}

/// A view that reaches beyond its buffer may be refused before it is used.
static Datum within(Machine &machine, const View &view, Type element) {
  if (!machine.require(
          llvm::all_of(view.sizes, [](int64_t size) { return size >= 0; }),
          "a negative size"))
    return {};
  Shape last = view.sizes;
  for (int64_t &index : last)
    --index;
  if (countOf(view.sizes) &&
      !machine.memory.contains(machine.memory.addressOf(view, last, element),
                               sizeOf(element)))
    machine.unsettled("a view beyond its buffer");
  return view.datum();
}

static Data atomic(Machine &machine, Value memref, ValueRange indices,
                   function_ref<Datum(Datum)> update) {
  Shape point = machine.integers(indices);
  Datum old = loadElement(machine, memref, point);
  if (machine.supports(widthOf(getElementTypeOrSelf(memref)),
                       "an atomic op on vectors"))
    storeElement(machine, memref, point, update(old));
  return {old};
}

static void addViewRules(Semantics &table) {
  table.add(subview);
  table.add(collapse);
  table.add(expand);
  for (StringRef name : {"memref.cast", "memref.memory_space_cast"})
    table.add(name, [](Machine &machine, Operation *op) {
      return machine.get(op->getOperands());
    });
  table.add([](Machine &machine, memref::AssumeAlignmentOp op) {
    if (op.getAlignment() > 16 || machine.view(op.getMemref()).offset)
      machine.unsettled("an alignment that may not hold");
    return machine.get(op.getMemref());
  });
  table.add([](Machine &machine, memref::ReinterpretCastOp op) {
    View source = machine.view(op.getSource());
    return within(machine,
                  {source.allocated, source.aligned,
                   machine.integer(op.getMixedOffsets()[0]),
                   machine.integers(op.getMixedSizes()),
                   machine.integers(op.getMixedStrides())},
                  op.getType().getElementType());
  });
  table.add([](Machine &machine, memref::ViewOp op) {
    View source = machine.view(op.getSource());
    Shape sizes = machine.sizes(op.getType(), op.getSizes());
    int64_t shift = machine.integer(op.getByteShift());
    Type element = op.getType().getElementType();
    if (!machine.supports(shift >= 0 && shift < INT32_MAX &&
                              shift % sizeOf(element) == 0 &&
                              widthOf(element) % 8 == 0,
                          "a view that is not aligned"))
      return Datum();
    return within(
        machine,
        {source.allocated, source.aligned + shift, 0, sizes, stridesOf(sizes)},
        element);
  });
  table.add([](Machine &machine, memref::ReshapeOp op) {
    View view = machine.view(op.getSource());
    int64_t count = countOf(view.sizes);
    view.sizes.clear();
    for (const Scalar &size : machine.memory
                                  .contents(machine.view(op.getShape()),
                                            getElementTypeOrSelf(op.getShape()))
                                  .cells)
      view.sizes.push_back(machine.integer(size));
    view.strides = stridesOf(view.sizes);
    machine.require(countOf(view.sizes) == count, "the sizes do not match");
    return within(machine, view, getElementTypeOrSelf(op.getSource()));
  });
  table.add([](Machine &machine, memref::TransposeOp op) {
    View view = machine.view(op.getIn());
    view.sizes = evaluate(machine, op.getPermutation(), view.sizes);
    view.strides = evaluate(machine, op.getPermutation(), view.strides);
    return view.datum();
  });
  table.add([](Machine &machine, memref::ExtractStridedMetadataOp op) {
    View view = machine.view(op.getSource());
    Data results = {View{view.allocated, view.aligned}.datum()};
    for (const Scalar &cell : llvm::drop_begin(view.datum().cells, 2))
      results.emplace_back(cell);
    // The stride of a dimension with one element or none means nothing.
    for (auto [dimension, size] : llvm::enumerate(view.sizes))
      if (machine.options.isReference && (size == 1 || !countOf(view.sizes)))
        results[2 + view.sizes.size() + dimension].cells[0].state =
            Scalar::Unspecified;
    return results;
  });
  table.add([](Machine &machine, memref::ExtractAlignedPointerAsIndexOp op) {
    machine.unsettled("an address as a number");
    return Scalar::ofIndex(machine.view(op.getSource()).aligned);
  });
}

void addMemRefRules(Semantics &table) {
  addViewRules(table);
  table.addIgnored({"memref.global", "memref.prefetch"});
  table.addExits({"memref.alloca_scope.return", "memref.atomic_yield"});
  table.add(allocate<memref::AllocOp, Memory::Heap>);
  table.add(allocate<memref::AllocaOp, Memory::Stack>);
  table.add(getGlobal);
  table.add(copy);
  table.add([](Machine &machine, memref::DeallocOp op) {
    machine.memory.free(machine.view(op.getMemref()).allocated);
  });
  table.add([](Machine &machine, memref::ReallocOp op) {
    View old = machine.view(op.getSource());
    Shape sizes = machine.sizes(op.getType(), op->getOperands().drop_front());
    View view = machine.memory.allocate(op.getType(), sizes, Memory::Heap);
    if (machine.isRunning())
      machine.memory.copy(view.aligned, old.aligned,
                          std::min(old.sizes[0], sizes[0]) *
                              sizeOf(op.getType().getElementType()));
    machine.memory.free(old.allocated);
    return view.datum();
  });
  table.add([](Machine &machine, memref::AllocaScopeOp op) {
    size_t mark = machine.memory.mark();
    Data results = machine.run(op.getBodyRegion());
    machine.memory.unwind(mark);
    return results;
  });
  table.add([](Machine &machine, memref::LoadOp op) {
    return loadElement(machine, op.getMemRef(),
                       machine.integers(op.getIndices()));
  });
  table.add([](Machine &machine, memref::StoreOp op) {
    storeElement(machine, op.getMemRef(), machine.integers(op.getIndices()),
                 machine.get(op.getValue()));
  });
  table.add([](Machine &machine, memref::AtomicRMWOp op) {
    return atomic(machine, op.getMemref(), op.getIndices(),
                  [&](const Datum &old) -> Datum {
                    std::string kernel = kernelOfAtomicKind(
                        stringifyAtomicRMWKind(op.getKind()));
                    const Scalar &value = machine.scalar(op.getValue());
                    return kernel.empty()
                               ? value
                               : machine.compute(kernel, {old.cells[0], value},
                                                 op.getType());
                  });
  });
  table.add([](Machine &machine, memref::GenericAtomicRMWOp op) {
    return atomic(machine, op.getMemref(), op.getIndices(), [&](Datum old) {
      return machine.run(op.getRegion(), {std::move(old)})[0];
    });
  });
  table.add("memref.dim", [](Machine &machine, Operation *op) -> Data {
    Shape sizes = machine.sizes(op->getOperand(0));
    size_t dimension = machine.integer(op->getOperand(1));
    return {Scalar::ofIndex(
        machine.require(dimension < sizes.size(), "there is no such dimension")
            ? sizes[dimension]
            : 0)};
  });
  table.add("memref.rank", [](Machine &machine, Operation *op) -> Data {
    return {Scalar::ofIndex(std::ssize(machine.sizes(op->getOperand(0))))};
  });
}

} // namespace mlirfuzz
