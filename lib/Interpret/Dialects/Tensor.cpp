// The rules of the tensor dialect.

#include "../Rules.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

Slice Slice::of(Machine &machine, OffsetSizeAndStrideOpInterface op,
                Point shape) {
  Slice slice{machine.integers(op.getMixedOffsets()),
              machine.integers(op.getMixedSizes()),
              machine.integers(op.getMixedStrides())};
  for (auto [offset, size, stride, whole] :
       llvm::zip(slice.offsets, slice.sizes, slice.strides, shape)) {
    if (!machine.require(size >= 0 && llvm::isInt<32>(offset) &&
                             llvm::isInt<32>(size) && llvm::isInt<32>(stride),
                         "a slice is out of bounds"))
      break;
    int64_t last = offset + (size - 1) * stride;
    if (!size ? offset < 0 || offset > whole : stride <= 0)
      machine.unsettled(
          "an empty slice out of bounds, or a stride that is not positive");
    machine.require(
        !size || (offset >= 0 && offset < whole && last >= 0 && last < whole),
        "a slice is out of bounds");
  }
  return slice;
}

Shape Slice::locate(Point point) const {
  Shape whole = offsets;
  for (auto [index, inner, stride] : llvm::zip(whole, point, strides))
    index += inner * stride;
  return whole;
}

static Shape withoutOnes(Point shape) {
  return llvm::filter_to_vector<4>(shape,
                                   [](int64_t size) { return size != 1; });
}

void Slice::insert(Machine &machine, const Datum &part, Datum &whole) const {
  const Scalar *next = part.cells.begin();
  if (machine.require(withoutOnes(part.shape) == withoutOnes(sizes),
                      "the shapes differ") &&
      machine.step(std::ssize(whole.cells) / 8))
    forEachPoint(sizes, [&](Point point) {
      machine.put(whole, locate(point), *next++);
      return machine.step();
    });
}

Datum reshape(Machine &machine, Datum value, Point shape) {
  machine.require(llvm::all_of(shape, [](int64_t size) { return size >= 0; }) &&
                      countOf(shape) == std::ssize(value.cells),
                  "the sizes do not match");
  machine.step(std::ssize(value.cells) / 8);
  value.shape = Shape(shape);
  return value;
}

static Datum extractSlice(Machine &machine, tensor::ExtractSliceOp op) {
  const Datum &source = machine.get(op.getSource());
  Slice slice = Slice::of(machine, op, source.shape);
  Datum part = machine.build(slice.sizes, [&](Point point) {
    return machine.at(source, slice.locate(point));
  });
  llvm::SmallBitVector dropped = op.getDroppedDims();
  part.shape.clear();
  for (auto [dimension, size] : llvm::enumerate(slice.sizes))
    if (!dropped.test(dimension))
      part.shape.push_back(size);
  return part;
}

/// What a region that takes the coordinates gives for `point`.
static Scalar generate(Machine &machine, Region &region, Point point) {
  Data indices;
  for (int64_t index : point)
    indices.emplace_back(Scalar::ofIndex(index));
  if (machine.options.isReference &&
      !llvm::all_of(region.front(),
                    [](Operation &op) { return isMemoryEffectFree(&op); }))
    machine.unsettled("effects in the body of a tensor op");
  return machine.run(region, std::move(indices))[0].cells[0];
}

static Datum pad(Machine &machine, tensor::PadOp op) {
  const Datum &source = machine.get(op.getSource());
  Shape low = machine.integers(op.getMixedLowPad()), shape = source.shape;
  for (auto [size, before, after] :
       llvm::zip(shape, low, machine.integers(op.getMixedHighPad())))
    if (machine.require(llvm::isUInt<31>(before) && llvm::isUInt<31>(after),
                        "a negative or huge padding"))
      size += before + after;
  return machine.build(shape, [&](Point point) {
    Shape inner(point);
    bool isInside = true;
    for (auto [index, before, size] : llvm::zip(inner, low, source.shape))
      isInside &= (index -= before) >= 0 && index < size;
    return isInside ? machine.at(source, inner)
                    : generate(machine, op.getRegion(), point);
  });
}

static Datum concatenate(Machine &machine, tensor::ConcatOp op) {
  Data inputs = machine.get(op.getInputs());
  size_t axis = op.getDim();
  Shape shape = inputs[0].shape;
  for (const Datum &input : llvm::drop_begin(inputs)) {
    Shape others = input.shape;
    others[axis] = shape[axis] += input.shape[axis];
    machine.require(others == shape, "the shapes differ");
  }
  return machine.build(shape, [&](Point point) {
    Shape inner(point);
    const Datum *input = inputs.begin();
    for (; inner[axis] >= input->shape[axis]; ++input)
      inner[axis] -= input->shape[axis];
    return machine.at(*input, inner);
  });
}

/// The sizes of `shape` once each of the `groups` of its dimensions is one.
static Shape collapse(Point shape, ArrayRef<ReassociationIndices> groups) {
  Shape sizes;
  for (const ReassociationIndices &group : groups)
    sizes.push_back(countOf(shape.slice(group.front(), group.size())));
  return sizes;
}

void addTensorRules(Semantics &table) {
  table.addExits({"tensor.yield"});
  table.addAliases({{"tensor.cast", "memref.cast"},
                    {"tensor.bitcast", "arith.bitcast"},
                    {"tensor.dim", "memref.dim"},
                    {"tensor.rank", "memref.rank"}});
  table.add(extractSlice);
  table.add(pad);
  table.add(concatenate);
  table.add([](Machine &machine, tensor::EmptyOp op) {
    return machine.splat(machine.sizes(op.getType(), op.getDynamicSizes()),
                         Scalar::unspecified(op.getType().getElementType()));
  });
  table.add([](Machine &machine, tensor::SplatOp op) {
    return machine.splat(machine.sizes(op.getType(), op.getDynamicSizes()),
                         machine.scalar(op.getInput()));
  });
  table.add([](Machine &machine, tensor::GenerateOp op) {
    return machine.build(
        machine.sizes(op.getType(), op.getDynamicExtents()),
        [&](Point point) { return generate(machine, op.getBody(), point); });
  });
  table.add("tensor.from_elements",
            [](Machine &machine, Operation *op) -> Data {
              Datum value;
              for (Value element : op->getOperands())
                value.cells.push_back(machine.scalar(element));
              return {reshape(machine, std::move(value),
                              shapeOf(op->getResult(0).getType()))};
            });
  table.add([](Machine &machine, tensor::ExtractOp op) {
    return machine.read(op.getTensor(), machine.integers(op.getIndices()));
  });
  table.add([](Machine &machine, tensor::InsertOp op) {
    Datum result = machine.get(op.getDest());
    machine.step(std::ssize(result.cells) / 8);
    machine.put(result, machine.integers(op.getIndices()),
                machine.scalar(op.getScalar()));
    return result;
  });
  table.add([](Machine &machine, tensor::InsertSliceOp op) {
    Datum result = machine.get(op.getDest());
    Slice::of(machine, op, result.shape)
        .insert(machine, machine.get(op.getSource()), result);
    return result;
  });
  table.add([](Machine &machine, tensor::CollapseShapeOp op) {
    const Datum &source = machine.get(op.getSrc());
    return reshape(machine, source,
                   collapse(source.shape, op.getReassociationIndices()));
  });
  table.add([](Machine &machine, tensor::ExpandShapeOp op) {
    const Datum &source = machine.get(op.getSrc());
    Shape shape = machine.integers(op.getMixedOutputShape());
    machine.require(collapse(shape, op.getReassociationIndices()) ==
                        source.shape,
                    "the sizes do not match");
    return reshape(machine, source, shape);
  });
  table.add([](Machine &machine, tensor::ReshapeOp op) {
    Shape shape;
    for (const Scalar &size : machine.get(op.getShape()).cells)
      shape.push_back(machine.integer(size));
    return reshape(machine, machine.get(op.getSource()), shape);
  });
}

} // namespace mlirfuzz
