#include "mlirfuzz/Interpret/Machine.h"

#include "Rules.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

/// Regions and calls may nest this deep.
static constexpr unsigned kMaxDepth = 200;

static bool hasKnownTypes(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!llvm::all_of(block.getArgumentTypes(), isInterpretable))
        return false;
  return llvm::all_of(op->getResultTypes(), isInterpretable);
}

Program::Prepared Program::prepare(Operation *op) {
  auto [entry, isNew] = prepared.try_emplace(op);
  if (isNew) {
    const Semantics::Rule *rule =
        hasKnownTypes(op) ? Semantics::get().find(op->getName()) : nullptr;
    entry->second = {rule, rule && rule->kernel.compute ? OpFlags::of(op)
                                                        : OpFlags()};
  }
  return entry->second;
}

Data Machine::call(Operation *function, Data arguments) {
  if (!supports(hasKnownTypes(function), "the type of an argument"))
    return {};
  Frame own;
  llvm::SaveAndRestore inCallee(frame, &own);
  // A conversion may stop halfway, between a function and its return.
  ArrayRef<Type> resultTypes =
      cast<FunctionOpInterface>(function).getResultTypes();
  for (Block &block : function->getRegion(0))
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      supports(llvm::equal(block.back().getOperandTypes(), resultTypes),
               "a return of other types");
  size_t mark = memory.mark();
  Data results = run(function->getRegion(0), std::move(arguments));
  memory.unwind(mark);
  return results;
}

Data Machine::run(Region &region, Data arguments) {
  if (region.empty())
    return {};
  llvm::SaveAndRestore deeper(depth, depth + 1);
  llvm::SaveAndRestore outer(current);
  if (depth > kMaxDepth)
    stop(TooLong, "calls that nest too deep");
  for (Block *block = &region.front();
       supports(arguments.size() == block->getNumArguments() && !block->empty(),
                "a block of this form");) {
    for (auto [argument, value] : llvm::zip(block->getArguments(), arguments))
      set(argument, std::move(value));
    for (Operation &op : *block)
      if (step())
        execute(&op, program.prepare(&op));
    Operation *last = &block->back();
    if (!isRunning())
      break;
    if (!last->getNumSuccessors())
      return get(last->getOperands());
    arguments = get(cast<BranchOpInterface>(last)
                        .getSuccessorOperands(successor)
                        .getForwardedOperands());
    block = last->getSuccessor(successor);
  }
  // The rule that is waiting may rely on getting as many values as it expects.
  Operation *last = region.back().empty() ? nullptr : &region.back().back();
  return last && !last->getNumSuccessors() ? get(last->getOperands()) : Data();
}

void Machine::execute(Operation *op, const Program::Prepared &prepared) {
  current = op;
  const Semantics::Rule *rule = prepared.rule;
  Data results;
  if (rule)
    results = rule->run              ? rule->run(*this, op)
              : rule->kernel.compute ? applyKernel(op, prepared)
                                     : Data();
  else if (!op->isRegistered() && !op->getNumRegions() && op->getNextNode() &&
           hasKnownTypes(op))
    results = callExternal(*this, op->getName().getStringRef(), op);
  else
    stop(Unknown, hasKnownTypes(op) ? "the op" : "the type of a value");
  if (supports(results.size() == op->getNumResults(), "an op of this form"))
    for (auto [result, value] : llvm::zip(op->getResults(), results))
      set(result, std::move(value));
}

Data Machine::applyKernel(Operation *op, const Program::Prepared &prepared) {
  SmallVector<const Datum *, 3> operands;
  const Datum *largest = nullptr;
  for (Value operand : op->getOperands()) {
    const Datum &value = *operands.emplace_back(&get(operand));
    if (!supports(!isa<BaseMemRefType>(operand.getType()),
                  "a memref in this place"))
      return {};
    if (!value.shape.empty() && largest &&
        !require(value.shape == largest->shape, "the shapes differ"))
      return {};
    largest = value.shape.empty() ? largest : &value;
  }
  Data results(op->getNumResults());
  SmallVector<Scalar, 3> in(operands.size());
  size_t count = largest ? largest->cells.size() : 1;
  Type from = getElementTypeOrSelf(op->getOperand(0));
  for (auto [index, result] : llvm::enumerate(results)) {
    Lane lane{*this,
              op,
              in,
              from,
              getElementTypeOrSelf(op->getResult(index)),
              prepared.flags,
              static_cast<unsigned>(index)};
    if (!supports(widthOf(from) && widthOf(lane.to), "the type of a value") ||
        !step(static_cast<int64_t>(count) / 2))
      break;
    result.shape = largest ? largest->shape : Shape();
    for (size_t cell = 0; cell < count; ++cell) {
      for (auto [input, operand] : llvm::zip(in, operands))
        input = operand->cells[operand->shape.empty() ? 0 : cell];
      result.cells.push_back(compute(prepared.rule->kernel, lane));
    }
  }
  return results;
}

/// What a type says is a promise, which passes and lowerings rely on.
void Machine::checkType(const Datum &datum, Type type) {
  auto agree = [](int64_t stated, int64_t actual) {
    return ShapedType::isDynamic(stated) || stated == actual;
  };
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    require(llvm::equal(tensor.getShape(), datum.shape, agree),
            "a shape differs from its type");
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || datum.cells.empty() || datum.cells[0].state != Scalar::Exact)
    return;
  View actual = view(datum);
  Shape strides = stridesOf(actual.sizes);
  int64_t offset = 0;
  if (!require(llvm::equal(memref.getShape(), actual.sizes, agree),
               "a shape differs from its type") ||
      !countOf(actual.sizes))
    return;
  if (!memref.getLayout().isIdentity() &&
      (strides.clear(), failed(memref.getStridesAndOffset(strides, offset))))
    return;
  require(agree(offset, actual.offset), "an offset differs from its type");
  for (auto [stated, stride, size] :
       llvm::zip(strides, actual.strides, actual.sizes))
    require(size == 1 || agree(stated, stride),
            "a stride differs from its type");
}

void Machine::set(Value value, Datum datum) {
  Type type = value.getType();
  if (isa<RankedTensorType, MemRefType>(type))
    checkType(datum, type);
  if (!isRunning())
    return;
  if (options.isReference && !value.use_empty() && !isa<BaseMemRefType>(type) &&
      getElementTypeOrSelf(type).isIndex())
    for (const Scalar &cell : datum.cells)
      hasHugeIndex |=
          cell.state == Scalar::Exact && !cell.bits.isSignedIntN(32);
  if (watch)
    watch(value, datum);
  Datum *&place = frame->values[value];
  if (!place)
    place = &frame->storage.emplace_back();
  *place = std::move(datum);
}

const Datum &Machine::get(Value value) {
  if (const Datum *datum = frame->values.lookup(value))
    return *datum;
  stop(Unknown, "a value that is used before it is defined");
  Type element = getElementTypeOrSelf(value);
  return dummies.emplace_back(Scalar::poison(
      widthOf(element) ? element : IndexType::get(value.getContext())));
}

Data Machine::get(ValueRange values) {
  Data data;
  for (Value value : values) {
    data.push_back(get(value));
    step(std::ssize(data.back().cells) / 16);
  }
  return data;
}

const APInt &Machine::decide(const Scalar &value) {
  if (require(value.state != Scalar::Poison, "it depends on poison") &&
      value.state != Scalar::Exact)
    unsettled("it depends on an unspecified value");
  return value.bits;
}

int64_t Machine::integer(OpFoldResult value) {
  if (auto attribute = dyn_cast<Attribute>(value))
    return cast<IntegerAttr>(attribute).getValue().getSExtValue();
  return integer(scalar(cast<Value>(value)));
}

View Machine::view(const Datum &memref) {
  ArrayRef<Scalar> cells = memref.cells;
  if (!supports(cells.size() >= 3, "a memref of this form"))
    return {};
  View view{integer(cells[0]), integer(cells[1]), integer(cells[2])};
  size_t rank = (cells.size() - 3) / 2;
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    view.sizes.push_back(integer(cells[3 + dimension]));
    view.strides.push_back(integer(cells[3 + rank + dimension]));
  }
  return view;
}

Shape Machine::sizes(Value shaped) {
  return isa<BaseMemRefType>(shaped.getType()) ? view(shaped).sizes
                                               : get(shaped).shape;
}

Shape Machine::sizes(ShapedType type, ValueRange dynamic) {
  Shape shape(type.getShape());
  for (size_t next = 0; int64_t &size : shape)
    if (ShapedType::isDynamic(size))
      size = integer(dynamic[next++]);
  return shape;
}

std::optional<size_t> Machine::locate(const Datum &value, Point point) {
  size_t position = 0;
  bool isInside = point.size() == value.shape.size();
  for (auto [index, size] : llvm::zip(point, value.shape)) {
    isInside &= index >= 0 && index < size;
    position = position * size + index;
  }
  if (require(isInside && position < value.cells.size(),
              "an index is out of bounds"))
    return position;
  return std::nullopt;
}

const Scalar &Machine::at(const Datum &value, Point point) {
  static const Scalar nothing{APInt(), Scalar::Poison};
  std::optional<size_t> position = locate(value, point);
  return position ? value.cells[*position] : nothing;
}

void Machine::put(Datum &value, Point point, Scalar element) {
  if (std::optional<size_t> position = locate(value, point))
    value.cells[*position] = std::move(element);
}

Scalar Machine::read(Value source, Point point) {
  auto memref = dyn_cast<MemRefType>(source.getType());
  if (!memref)
    return at(get(source), point);
  Type element = memref.getElementType();
  return memory.load(memory.addressOf(view(source), point, element), element)
      .cells[0];
}

Datum Machine::build(Point shape, function_ref<Scalar(Point)> element) {
  Datum value;
  value.shape = Shape(shape);
  if (require(llvm::all_of(shape, [](int64_t size) { return size >= 0; }),
              "a negative size") &&
      step(countOf(shape) / 2)) {
    value.cells.reserve(countOf(shape));
    forEachPoint(shape, [&](Point point) {
      value.cells.push_back(element(point));
      return isRunning();
    });
  }
  return value;
}

Datum Machine::splat(Point shape, const Scalar &element) {
  return build(shape, [&](Point) { return element; });
}

Datum Machine::filled(Type type, Scalar (*make)(Type)) {
  if (auto memref = dyn_cast<BaseMemRefType>(type)) {
    Datum value;
    value.cells.assign(3 + (memref.hasRank() ? 2 * memref.getRank() : 0),
                       make(IndexType::get(type.getContext())));
    return value;
  }
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    supports(shaped.hasStaticShape(), "a value whose shape is open");
    return splat(shapeOf(type), make(shaped.getElementType()));
  }
  Datum value;
  forEachLeaf(type,
              [&](Type leaf, int64_t) { value.cells.push_back(make(leaf)); });
  return value;
}

/// Adds the numbers in `value`, which may nest, to `cells`.
static bool flatten(Attribute value, SmallVectorImpl<Scalar> &cells) {
  auto each = [&](auto items) {
    return llvm::all_of(items,
                        [&](Attribute item) { return flatten(item, cells); });
  };
  if (auto integer = dyn_cast<IntegerAttr>(value))
    cells.push_back({integer.getValue()});
  else if (auto real = dyn_cast<FloatAttr>(value))
    cells.push_back({real.getValue().bitcastToAPInt()});
  else if (auto text = dyn_cast<StringAttr>(value))
    for (uint8_t byte : text.getValue().bytes())
      cells.push_back({APInt(8, byte)});
  else if (auto list = dyn_cast<ArrayAttr>(value))
    return each(list);
  else if (auto dense = dyn_cast<DenseElementsAttr>(value);
           !dense || isa<DenseStringElementsAttr>(value))
    return false;
  else if (dense.isSplat())
    return flatten(dense.getSplatValue<Attribute>(), cells);
  else if (dense.getElementType().isIntOrIndex())
    for (const APInt &bits : dense.getValues<APInt>())
      cells.push_back({bits});
  else
    return each(dense.getValues<Attribute>());
  return true;
}

Datum Machine::constant(Attribute value, Type type) {
  Datum result = filled(type, Scalar::zero);
  SmallVector<Scalar, 2> numbers;
  if (!isRunning() || result.cells.empty() ||
      !supports(flatten(value, numbers), "a constant of this form"))
    return result;
  size_t parts = isa<ComplexType>(getElementTypeOrSelf(type)) ? 2 : 1;
  bool isSplat = numbers.size() == parts;
  if (!supports(isSplat || numbers.size() == parts * result.cells.size(),
                "a constant of this form"))
    return result;
  for (auto [index, cell] : llvm::enumerate(result.cells)) {
    const Scalar *number = &numbers[isSplat ? 0 : index * parts];
    // LLVM's constants may have an attribute of another width, such as an
    // index.
    cell.bits = (parts == 2 ? Scalar::ofParts(number[0], number[1]) : *number)
                    .bits.sextOrTrunc(cell.bits.getBitWidth());
  }
  return result;
}

} // namespace mlirfuzz
