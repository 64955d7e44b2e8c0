// The rules of the vector dialect that move elements around.

#include "../Rules.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

Datum recut(Machine &machine, const Datum &value, Type from, Type to) {
  Type before = getElementTypeOrSelf(from), after = getElementTypeOrSelf(to);
  unsigned width = widthOf(before), wanted = widthOf(after);
  if (!machine.supports(
          width && wanted && !isa<BaseMemRefType>(from) &&
              (width == wanted || (!before.isIndex() && !after.isIndex())),
          "a bitcast of these types"))
    return {};
  auto hasNaN = [&](const Scalar &cell) {
    if (auto complex = dyn_cast<ComplexType>(before))
      return cell.part(0).asFloat(complex.getElementType()).isNaN() ||
             cell.part(1).asFloat(complex.getElementType()).isNaN();
    return isa<FloatType>(before) && cell.asFloat(before).isNaN();
  };
  size_t next = 0;
  return machine.build(
      isa<TensorType>(to) ? value.shape : shapeOf(to), [&](Point) {
        Scalar result = Scalar::zero(after);
        for (unsigned done = 0, count; done < wanted;
             done += count, next += count) {
          const Scalar &cell = value.cells[next / width];
          count = std::min<unsigned>(wanted - done, width - next % width);
          result.bits.insertBits(cell.bits.extractBits(count, next % width),
                                 done);
          // The bits of a NaN may change at any time.
          bool isOpen = machine.options.isReference &&
                        (cell.state == Scalar::Loose || hasNaN(cell));
          result.state =
              std::max({result.state, cell.state,
                        isOpen ? Scalar::Unspecified : Scalar::Exact});
        }
        return result;
      });
}

static Shape joined(Point front, Point back) {
  Shape point(front);
  llvm::append_range(point, back);
  return point;
}

static Shape numbersIn(ArrayAttr list) {
  return llvm::map_to_vector<4>(
      list.getAsValueRange<IntegerAttr>(),
      [](const APInt &number) { return number.getSExtValue(); });
}

/// None if it is poison or out of bounds, which makes the result poison.
static std::optional<Shape>
positionIn(Machine &machine, ArrayRef<OpFoldResult> given, Point shape) {
  Shape position;
  for (auto [index, size] : llvm::zip(given, shape)) {
    if (auto value = dyn_cast<Value>(index);
        value && machine.scalar(value).state == Scalar::Poison)
      return std::nullopt;
    if (position.emplace_back(machine.integer(index)) < 0 ||
        position.back() >= size)
      return std::nullopt;
  }
  return position;
}

/// Writes `part` into `whole`, from the point `start` on. It may have fewer
/// dimensions.
static Datum overwrite(Machine &machine, Datum whole, Point start,
                       const Datum &part) {
  machine.step(std::ssize(whole.cells) / 8);
  forEachPoint(part.shape, [&](Point point) {
    Shape target(start);
    target.resize(whole.shape.size());
    for (auto [index, inner] :
         llvm::zip(llvm::reverse(target), llvm::reverse(point)))
      index += inner;
    machine.put(whole, target, machine.at(part, point));
    return machine.isRunning();
  });
  return whole;
}

/// The op's first result, of which each element is that of `source` at some
/// point.
static Datum rearrange(Machine &machine, Operation *op, Value source,
                       function_ref<Shape(Point)> origin) {
  const Datum &value = machine.get(source);
  return machine.build(shapeOf(op->getResult(0).getType()), [&](Point point) {
    return machine.at(value, origin(point));
  });
}

static Datum extractAt(Machine &machine, Operation *op, Value source,
                       Point start) {
  return rearrange(machine, op, source, [&](Point point) {
    Shape origin(point);
    for (auto [index, offset] : llvm::zip(origin, start))
      index += offset;
    return origin;
  });
}

static Datum maskBelow(Machine &machine, VectorType type, Point bounds) {
  return machine.build(shapeOf(type), [&](Point point) {
    return Scalar::ofBool(point.empty()
                              ? bounds[0] > 0
                              : llvm::all_of_zip(point, bounds, std::less<>()));
  });
}

static void printRows(Machine &machine, Point shape, ArrayRef<Scalar> &cells,
                      Type type) {
  if (shape.empty())
    return print(machine, cells.consume_front(), type);
  machine.output += "( ";
  for (int64_t index = 0; index < shape[0]; ++index) {
    machine.output += index ? ", " : "";
    printRows(machine, shape.drop_front(), cells, type);
  }
  machine.output += " )";
}

static void printVector(Machine &machine, vector::PrintOp op) {
  if (Value source = op.getSource()) {
    const Datum &value = machine.get(source);
    ArrayRef<Scalar> cells = value.cells;
    Type element = getElementTypeOrSelf(source);
    if (machine.supports(widthOf(element) &&
                             !isa<BaseMemRefType, TensorType>(source.getType()),
                         "printing this type"))
      printRows(machine,
                isa<VectorType>(source.getType()) && value.shape.empty()
                    ? Shape{1}
                    : value.shape,
                cells, element);
  }
  if (std::optional<StringRef> text = op.getStringLiteral()) {
    machine.output += *text;
    return;
  }
  using enum vector::PrintPunctuation;
  vector::PrintPunctuation mark = op.getPunctuation();
  machine.output += mark == NewLine ? "\n"
                    : mark == Comma ? ", "
                    : mark == Open  ? "( "
                    : mark == Close ? " )"
                                    : "";
}

static void addShuffleRules(Semantics &table) {
  table.add([](Machine &machine, vector::BroadcastOp op) {
    Point shape = machine.get(op.getSource()).shape;
    return rearrange(machine, op, op.getSource(), [&](Point point) {
      Shape origin(point.take_back(shape.size()));
      for (auto [index, size] : llvm::zip(origin, shape))
        index = size == 1 ? 0 : index;
      return origin;
    });
  });
  table.add([](Machine &machine, vector::TransposeOp op) {
    ArrayRef<int64_t> order = op.getPermutation();
    return rearrange(machine, op, op.getVector(), [&](Point point) {
      Shape origin(point.size());
      for (auto [index, dimension] : llvm::zip(point, order))
        origin[dimension] = index;
      return origin;
    });
  });
  table.add([](Machine &machine, vector::ShuffleOp op) {
    Datum both = machine.get(op.getV1());
    both.cells.append(machine.get(op.getV2()).cells);
    Shape shape = shapeOf(op.getType());
    both.shape = shape;
    both.shape[0] = std::ssize(both.cells) / countOf(Point(shape).drop_front());
    ArrayRef<int64_t> mask = op.getMask();
    return machine.build(shape, [&](Point point) {
      return mask[point[0]] < 0
                 ? Scalar::poison(op.getType().getElementType())
                 : machine.at(both, joined(mask[point[0]], point.drop_front()));
    });
  });
  table.add("vector.interleave", [](Machine &machine, Operation *op) -> Data {
    Datum result;
    for (auto [even, odd] : llvm::zip(machine.get(op->getOperand(0)).cells,
                                      machine.get(op->getOperand(1)).cells))
      llvm::append_values(result.cells, even, odd);
    return {reshape(machine, std::move(result),
                    shapeOf(op->getResult(0).getType()))};
  });
  table.add([](Machine &machine, vector::DeinterleaveOp op) {
    Data halves;
    for (int64_t half : {0, 1})
      halves.push_back(rearrange(machine, op, op.getSource(), [&](Point point) {
        return joined(point.drop_back(), 2 * point.back() + half);
      }));
    return halves;
  });
  table.add([](Machine &machine, vector::ShapeCastOp op) {
    return reshape(machine, machine.get(op.getSource()), shapeOf(op.getType()));
  });
  table.addAliases({{"vector.bitcast", "arith.bitcast"},
                    {"vector.from_elements", "tensor.from_elements"}});
  table.add([](Machine &machine, vector::ToElementsOp op) {
    return llvm::to_vector_of<Datum, 2>(machine.get(op.getSource()).cells);
  });
}

void addVectorRules(Semantics &table) {
  addShuffleRules(table);
  table.add(printVector);
  table.add([](Machine &machine, vector::ExtractOp op) {
    std::optional<Shape> position = positionIn(
        machine, op.getMixedPosition(), machine.get(op.getSource()).shape);
    if (!position)
      return machine.filled(op.getType(), Scalar::poison);
    size_t rest = machine.get(op.getSource()).shape.size() - position->size();
    return rearrange(machine, op, op.getSource(), [&](Point point) {
      return joined(*position, point.take_back(rest));
    });
  });
  table.add([](Machine &machine, vector::InsertOp op) {
    const Datum &whole = machine.get(op.getDest());
    std::optional<Shape> position =
        positionIn(machine, op.getMixedPosition(), whole.shape);
    return position ? overwrite(machine, whole, *position,
                                machine.get(op.getValueToStore()))
                    : machine.filled(op.getType(), Scalar::poison);
  });
  table.add([](Machine &machine, vector::ExtractStridedSliceOp op) {
    return extractAt(machine, op, op.getSource(), numbersIn(op.getOffsets()));
  });
  table.add([](Machine &machine, vector::InsertStridedSliceOp op) {
    return overwrite(machine, machine.get(op.getDest()),
                     numbersIn(op.getOffsets()),
                     machine.get(op.getValueToStore()));
  });
  // The position of a scalable part is scaled too.
  auto startOf = [](int64_t position, VectorType part) {
    return position * (part.isScalable() ? kVScale : 1);
  };
  table.add([=](Machine &machine, vector::ScalableExtractOp op) {
    return extractAt(machine, op, op.getSource(),
                     startOf(op.getPos(), op.getType()));
  });
  table.add([=](Machine &machine, vector::ScalableInsertOp op) {
    return overwrite(machine, machine.get(op.getDest()),
                     startOf(op.getPos(), op.getSourceVectorType()),
                     machine.get(op.getValueToStore()));
  });
  table.add([](Machine &machine, vector::CreateMaskOp op) {
    return maskBelow(machine, op.getType(), machine.integers(op.getOperands()));
  });
  table.add([](Machine &machine, vector::ConstantMaskOp op) {
    Shape bounds(op.getMaskDimSizes());
    for (auto [bound, isScalable] :
         llvm::zip(bounds, op.getType().getScalableDims()))
      bound *= isScalable ? kVScale : 1;
    return maskBelow(machine, op.getType(), bounds);
  });
  table.add("vector.step", [](Machine &machine, Operation *op) -> Data {
    Type type = op->getResult(0).getType();
    return {machine.build(shapeOf(type), [&](Point point) {
      return Scalar::ofWhole(point[0], getElementTypeOrSelf(type));
    })};
  });
  table.add([](Machine &, vector::VectorScaleOp) {
    return Scalar::ofIndex(kVScale);
  });
}

} // namespace mlirfuzz
