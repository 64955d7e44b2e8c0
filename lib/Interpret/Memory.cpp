#include "mlirfuzz/Interpret/Memory.h"

#include "llvm/ADT/DenseSet.h"

using namespace mlir;

namespace mlirfuzz {

/// Allocating this many bytes counts as a step.
static constexpr int64_t kBytesInStep = 64;

/// Descriptors wrap around as LLVM's do.
static int64_t multiplyAdd(int64_t a, int64_t b, int64_t c) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * b + c);
}

Datum View::datum() const {
  Datum result;
  for (Point numbers :
       std::initializer_list<Point>{allocated, aligned, offset, sizes, strides})
    for (int64_t number : numbers)
      result.cells.push_back(Scalar::ofIndex(number));
  return result;
}

int64_t View::positionOf(Point point) const {
  int64_t position = offset;
  for (auto [index, stride] : llvm::zip(point, strides))
    position = multiplyAdd(index, stride, position);
  return position;
}

int64_t Memory::allocate(int64_t bytes, Origin origin) {
  if (!progress.require(bytes >= 0, "a negative size") ||
      !progress.step(bytes / kBytesInStep))
    return 0;
  buffers.push_back(
      {std::vector(bytes, Byte{0xcb, Scalar::Unspecified}), origin});
  return static_cast<int64_t>(buffers.size()) << 32;
}

/// Whether `place` gives each point of `sizes` a place of its own.
static bool keepsApart(Point sizes, function_ref<Shape(Point)> place) {
  llvm::DenseSet<uint64_t> seen;
  forEachPoint(sizes, [&](Point point) {
    return seen.insert(llvm::hash_value(Point(place(point))) >> 1).second;
  });
  return std::cmp_equal(seen.size(), countOf(sizes));
}

/// No op can see a layout that has no strides, so row-major order serves for
/// it, as long as it is one to one.
static bool isOneToOne(AffineMap layout, Point sizes) {
  return !layout.getNumSymbols() && layout.getNumResults() &&
         llvm::all_of(
             layout.getResults(),
             [](AffineExpr result) { return result.isPureAffine(); }) &&
         keepsApart(sizes, [&](Point point) { return layout.compose(point); });
}

/// Gives `view` the offset and the strides of `type`. Returns how many elements
/// its buffer needs; none if the layout is negative, huge or not one to one.
static std::optional<int64_t> applyLayout(View &view, MemRefType type,
                                          bool spreads) {
  Shape strides;
  int64_t offset = 0, span = 1;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return isOneToOne(type.getLayout().getAffineMap(), view.sizes)
               ? std::optional(countOf(view.sizes))
               : std::nullopt;
  view.offset = ShapedType::isDynamic(offset) ? spreads : offset;
  for (size_t dimension = strides.size(); dimension--;) {
    int64_t stride = view.strides[dimension] =
        ShapedType::isDynamic(strides[dimension]) ? span + spreads
                                                  : strides[dimension];
    if (!llvm::all_of(Point({stride, view.offset, span, view.sizes[dimension]}),
                      llvm::isUInt<30>))
      return std::nullopt;
    span += stride * std::max<int64_t>(view.sizes[dimension] - 1, 0);
  }
  if (!keepsApart(view.sizes,
                  [&](Point point) { return Shape{view.positionOf(point)}; }))
    return std::nullopt;
  return span + view.offset;
}

View Memory::allocate(MemRefType type, Point sizes, Origin origin,
                      bool spreads) {
  View view{0, 0, 0, Shape(sizes), stridesOf(sizes)};
  bool isRowMajor = type.getLayout().isIdentity();
  if (!progress.require(
          llvm::all_of(sizes, [](int64_t size) { return size >= 0; }),
          "a negative size") ||
      !progress.step(isRowMajor ? 0 : countOf(sizes)))
    return view;
  std::optional<int64_t> span =
      isRowMajor ? countOf(sizes) : applyLayout(view, type, spreads);
  if (progress.supports(span.has_value(), "such a layout"))
    view.allocated = view.aligned =
        allocate(countOf({*span, sizeOf(type.getElementType())}), origin);
  return view;
}

bool Memory::isAlive(int64_t address) const {
  size_t index = (address >> 32) - 1;
  return index < buffers.size() && buffers[index].isAlive;
}

bool Memory::contains(int64_t address, int64_t bytes) const {
  return isAlive(address) && bytes >= 0 &&
         bytes <= std::ssize(buffers[(address >> 32) - 1].bytes) -
                      (address & UINT32_MAX);
}

void Memory::free(int64_t address) {
  if (!progress.require(isAlive(address) && !(address & UINT32_MAX),
                        "it frees what is not allocated"))
    return;
  Buffer &buffer = buffers[(address >> 32) - 1];
  progress.require(buffer.origin == Heap,
                   "it frees memory that it does not own");
  buffer.isAlive = false;
}

void Memory::unwind(size_t mark) {
  for (Buffer &buffer : llvm::drop_begin(buffers, mark))
    buffer.isAlive &= buffer.origin != Stack;
}

void Memory::freeze(int64_t address) {
  if (isAlive(address))
    buffers[(address >> 32) - 1].isFrozen = true;
}

Memory::Byte *Memory::access(int64_t address, int64_t bytes, bool writes) {
  if (!progress.require(isAlive(address),
                        "an access to memory that is not allocated") ||
      !progress.require(contains(address, bytes),
                        "an access beyond its buffer"))
    return nullptr;
  Buffer &buffer = buffers[(address >> 32) - 1];
  if (!progress.require(!writes || !buffer.isFrozen,
                        "a write to constant memory"))
    return nullptr;
  for (Parallel *loop : progress.options.isReference ? ArrayRef(loops)
                                                     : ArrayRef<Parallel *>()) {
    Parallel::Use &use =
        loop->uses.try_emplace(address, Parallel::Use{loop->iteration})
            .first->second;
    use.isShared |= use.iteration != loop->iteration;
    use.isWritten |= writes;
    if (use.isShared && use.isWritten)
      progress.unsettled("parallel iterations race");
  }
  return buffer.bytes.data() + (address & UINT32_MAX);
}

Scalar Memory::loadScalar(int64_t address, Type type) {
  unsigned width = widthOf(type), count = llvm::divideCeil(width, 8);
  const Byte *bytes = access(address, count, /*writes=*/false);
  if (!bytes)
    return Scalar::poison(type);
  Scalar value{APInt::getZero(count * 8)};
  for (unsigned index = 0; index < count; ++index) {
    value.bits.insertBits(bytes[index].bits, index * 8, 8);
    value.state = std::max(value.state, bytes[index].state);
  }
  value.bits = value.bits.zextOrTrunc(width);
  if (value.state == Scalar::Loose && (!isa<FloatType, ComplexType>(type) ||
                                       !(value.slack = slacks.lookup(address))))
    value.state = Scalar::Unspecified;
  return value;
}

void Memory::storeScalar(int64_t address, const Scalar &value) {
  unsigned count = llvm::divideCeil(value.bits.getBitWidth(), 8);
  Byte *bytes = access(address, count, /*writes=*/true);
  if (!bytes)
    return;
  APInt bits = value.bits.zext(count * 8);
  for (unsigned index = 0; index < count; ++index)
    bytes[index] = {
        static_cast<uint8_t>(bits.extractBitsAsZExtValue(8, index * 8)),
        value.state};
  if (value.state == Scalar::Loose)
    slacks[address] = value.slack;
}

Datum Memory::load(int64_t address, Type type) {
  Datum value;
  value.shape = shapeOf(type);
  forEachLeaf(type, [&](Type leaf, int64_t offset) {
    value.cells.push_back(loadScalar(multiplyAdd(offset, 1, address), leaf));
  });
  return value;
}

void Memory::store(int64_t address, Type type, const Datum &value) {
  size_t next = 0;
  forEachLeaf(type, [&](Type, int64_t offset) {
    if (next < value.cells.size())
      storeScalar(multiplyAdd(offset, 1, address), value.cells[next++]);
  });
}

void Memory::copy(int64_t to, int64_t from, int64_t bytes) {
  if (!bytes || !progress.step(bytes / kBytesInStep))
    return;
  const Byte *source = access(from, bytes, /*writes=*/false);
  Byte *target = access(to, bytes, /*writes=*/true);
  if (!source || !target)
    return;
  std::memmove(target, source, bytes * sizeof(Byte));
  for (Byte &byte : llvm::MutableArrayRef(target, bytes))
    byte.state = byte.state == Scalar::Loose ? Scalar::Unspecified : byte.state;
}

int64_t Memory::addressOf(const View &view, Point point, Type element) {
  for (auto [index, size] : llvm::zip(point, view.sizes))
    progress.require(index >= 0 && index < size, "an index is out of bounds");
  return multiplyAdd(view.positionOf(point), sizeOf(element), view.aligned);
}

Datum Memory::contents(const View &view, Type element) {
  Datum all;
  all.shape = view.sizes;
  llvm::append_range(all.shape, shapeOf(element));
  if (progress.step(countOf(all.shape)))
    forEachPoint(view.sizes, [&](Point point) {
      all.cells.append(load(addressOf(view, point, element), element).cells);
      return progress.isRunning();
    });
  return all;
}

void Memory::fill(const View &view, Type element, const Datum &contents) {
  ArrayRef<Scalar> rest = contents.cells;
  int64_t each = countOf(shapeOf(element));
  if (!progress.require(Point(contents.shape).take_front(view.sizes.size()) ==
                            Point(view.sizes),
                        "the shapes differ") ||
      !progress.step(std::ssize(rest)))
    return;
  Datum one;
  forEachPoint(view.sizes, [&](Point point) {
    one.cells.assign(rest.take_front(each));
    rest = rest.drop_front(one.cells.size());
    store(addressOf(view, point, element), element, one);
    return progress.isRunning();
  });
}

} // namespace mlirfuzz
