// The moves that tensors and memrefs share: slices, reshapes, casts and
// elements.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

static bool isTensor(const Term &term) { return isa<TensorType>(term.type); }
static StringRef dialectOf(const Term &term) {
  return isTensor(term) ? "tensor" : "memref";
}
static Term pickData(Composer &c, int64_t rank = 1, bool mayBeDynamic = false) {
  return c.pick(c.theme.container, rank, mayBeDynamic);
}

namespace {
/// A random slice of `whole`.
struct Cut {
  Cut(Composer &c, const Term &whole);
  /// The offsets, sizes and strides.
  std::string text;
  /// What it gives, still without an op.
  Term part;
};
} // namespace

Cut::Cut(Composer &c, const Term &whole) {
  constexpr int64_t open = ShapedType::kDynamic;
  Shape stated, actual, strides, outerStrides;
  int64_t offset = 0;
  if (auto memref = dyn_cast<MemRefType>(whole.type))
    std::tie(outerStrides, offset) = memref.getStridesAndOffset();
  auto times = [](int64_t a, int64_t b) {
    return !a || !b ? 0 : a == open || b == open ? open : a * b;
  };
  SmallVector<std::string> lists[3];
  bool dropsOnes = c.random.oneIn(3);
  for (auto [dimension, all] : llvm::enumerate(whole.shape)) {
    int64_t size = c.random.oneIn(3) ? all : c.random.between(1, all),
            step = 2 * size - 1 <= all && c.random.oneIn(4) ? 2 : 1,
            room = all - (size - 1) * step,
            start = c.random.between(0, room - 1);
    lists[0].push_back(room > 1 && c.random.oneIn(c.depth ? 2 : 5)
                           ? c.fill("$0", {c.indexBelow(room)})
                           : c.staticOrNot(start));
    lists[1].push_back(c.random.oneIn(3) ? c.staticOrNot(size)
                                         : std::to_string(size));
    lists[2].push_back(std::to_string(step));
    int64_t outer = outerStrides.empty() ? 1 : outerStrides[dimension],
            shift = times(lists[0].back()[0] == '%' ? open : start, outer);
    offset = offset == open || shift == open ? open : offset + shift;
    if (dropsOnes && lists[1].back() == "1")
      continue;
    stated.push_back(lists[1].back()[0] == '%' ? open : size);
    actual.push_back(size);
    strides.push_back(times(outer, step));
  }
  text = "[" + llvm::join(lists[0], ", ") + "] [" + llvm::join(lists[1], ", ") +
         "] [" + llvm::join(lists[2], ", ") + "]";
  part = c.fresh(isTensor(whole) ? whole.withShape(stated)
                                 : MemRefType::get(stated, whole.element(),
                                                   StridedLayoutAttr::get(
                                                       whole.type.getContext(),
                                                       offset, strides)),
                 actual);
}

static Term extract(Composer &c, const Term &whole, const Cut &cut) {
  return c.addMany(c.fresh(cut.part.type, cut.part.shape),
                   "$0 $1$2 : $t1 to $r",
                   {isTensor(whole) ? "tensor.extract_slice" : "memref.subview",
                    whole, cut.text})[0];
}

static Term insert(Composer &c, const Term &part, const Term &whole,
                   const Cut &cut) {
  return c.addMany(c.fresh(whole.type, whole.shape),
                   "tensor.insert_slice $0 into $1$2 : $t0 into $r",
                   {part, whole, cut.text})[0];
}

/// A tensor with the type and the sizes of `model`.
static Term like(Composer &c, const Term &model) {
  Term plain = c.get(model.withShape(model.shape));
  return plain.type == model.type
             ? plain
             : c.addMany(c.fresh(model.type, model.shape),
                         "tensor.cast $0 : $t0 to $r", {plain})[0];
}

static void takeSlice(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  extract(c, whole, Cut(c, whole));
}

static void putSlice(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  Cut cut(c, whole);
  if (!isTensor(whole))
    return c.addStatement(
        "memref.copy $0, $1 : $t0 to $t1",
        {c.get(whole.withShape(cut.part.shape)), extract(c, whole, cut)});
  whole = insert(c, like(c, cut.part), whole, cut);
  if (c.random.oneIn(4))
    c.random.oneIn(2) ? extract(c, whole, cut)
                      : insert(c, like(c, cut.part), whole, cut);
}

/// Takes a slice, works on it, and puts it back.
static void updateSlice(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  Cut cut(c, whole);
  Term part = extract(c, whole, cut);
  c.makeMoves(c.random.below(3));
  if (isTensor(whole))
    insert(c, c.latestLike(part),
           c.random.oneIn(3) ? c.latestLike(whole) : whole, cut);
}

static void readElement(Composer &c) {
  Term whole = pickData(c, 0, /*mayBeDynamic=*/true);
  c.add(whole.element(), "$0 $1[$2] : $t1",
        {isTensor(whole) ? "tensor.extract" : "memref.load", whole,
         c.indicesIn(whole.shape)});
}

static void writeElement(Composer &c) {
  Term whole = pickData(c, 0, /*mayBeDynamic=*/true);
  if (isTensor(whole))
    c.addMany(c.fresh(whole.type, whole.shape),
              "tensor.insert $0 into $1[$2] : $r",
              {c.get(whole.element()), whole, c.indicesIn(whole.shape)});
  else
    c.addStatement("memref.store $0, $1[$2] : $t1",
                   {c.get(whole.element()), whole, c.indicesIn(whole.shape)});
}

/// The type of `whole` with other sizes and, for a memref with a layout,
/// `strides`.
static Type reshaped(const Term &whole, Point sizes, Point strides) {
  auto memref = dyn_cast<MemRefType>(whole.type);
  if (!memref || memref.getLayout().isIdentity())
    return whole.withShape(sizes);
  return MemRefType::get(
      sizes, whole.element(),
      StridedLayoutAttr::get(memref.getContext(),
                             memref.getStridesAndOffset().second, strides));
}

static Shape stridesIn(const Term &term) {
  return isTensor(term)
             ? stridesOf(term.shape)
             : Shape(cast<MemRefType>(term.type).getStridesAndOffset().first);
}

static void collapse(Composer &c) {
  Term whole = pickData(c, 2, /*mayBeDynamic=*/true);
  Shape stated, actual, strides;
  std::string groups;
  for (const auto &[dimension, size, given, stride] :
       llvm::enumerate(whole.shape, cast<ShapedType>(whole.type).getShape(),
                       stridesIn(whole))) {
    bool starts = !dimension || (whole.rank() > 2 && c.random.oneIn(2));
    groups += (!dimension ? "["
               : starts   ? "], ["
                          : ", ") +
              std::to_string(dimension);
    if (starts)
      for (Shape *list : {&stated, &actual, &strides})
        list->push_back(list == &strides ? stride : 1);
    stated.back() =
        ShapedType::isDynamic(given) || ShapedType::isDynamic(stated.back())
            ? ShapedType::kDynamic
            : stated.back() * size;
    actual.back() *= size;
    strides.back() = size > 1 ? stride : strides.back();
  }
  c.addMany(c.fresh(reshaped(whole, stated, strides), actual),
            "$0.collapse_shape $1 [$2]] : $t1 into $r",
            {dialectOf(whole), whole, groups});
}

static void expand(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  Shape stated, actual, strides;
  SmallVector<std::string> groups, sizes;
  size_t chosen = c.random.below(whole.rank());
  for (const auto &[dimension, size, given, stride] :
       llvm::enumerate(whole.shape, cast<ShapedType>(whole.type).getShape(),
                       stridesIn(whole))) {
    Shape parts = {size}, group;
    if (dimension == chosen)
      parts = split(c, size);
    size_t open = ShapedType::isDynamic(given) ? c.random.below(parts.size())
                                               : parts.size();
    for (const auto &[place, part, inner] :
         llvm::enumerate(parts, stridesOf(parts))) {
      group.push_back(std::ssize(actual));
      actual.push_back(part);
      stated.push_back(place == open ? given : part);
      sizes.push_back(place == open ? c.constant(part).name
                                    : std::to_string(part));
      strides.push_back(ShapedType::isDynamic(stride) ? stride
                                                      : stride * inner);
    }
    groups.push_back(c.fill("[$0]", {group}));
  }
  c.addMany(c.fresh(reshaped(whole, stated, strides), actual),
            "$0.expand_shape $1 [$2] output_shape [$3] : $t1 into $r",
            {dialectOf(whole), whole, llvm::join(groups, ", "),
             llvm::join(sizes, ", ")});
}

Shape split(Composer &c, int64_t size) {
  int64_t factor = c.random.between(1, size);
  while (size % factor)
    --factor;
  return {factor, size / factor};
}

static void castSizes(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  Shape stated = whole.shape;
  for (int64_t &size : stated)
    size = c.random.oneIn(2) ? ShapedType::kDynamic : size;
  c.addMany(c.fresh(reshaped(whole, stated, stridesIn(whole)), whole.shape),
            "$0.cast $1 : $t1 to $r", {dialectOf(whole), whole});
}

static void readSize(Composer &c) {
  Term whole = pickData(c, 1, /*mayBeDynamic=*/true);
  c.add(c.index, "$0.dim $1, $2 : $t1",
        {dialectOf(whole), whole,
         c.constant(c.random.between(0, whole.rank() - 1))});
}

/// Sees the same elements in another shape.
static void reinterpret(Composer &c) {
  Term whole = pickData(c);
  Shape sizes = split(c, countOf(whole.shape));
  if (isTensor(whole)) {
    c.add(whole.withShape(sizes), "tensor.reshape $0($1) : ($t0, $t1) -> $r",
          {whole, c.add(RankedTensorType::get(2, c.index),
                        "tensor.from_elements $0, $1 : $r",
                        {c.constant(sizes[0]), c.constant(sizes[1])})});
    return;
  }
  Shape strides = c.random.oneIn(2) ? stridesOf(sizes) : Shape{1, sizes[0]};
  c.add(MemRefType::get(
            sizes, whole.element(),
            StridedLayoutAttr::get(whole.type.getContext(), 0, strides)),
        "memref.reinterpret_cast $0 to offset: [0], sizes: [$1], strides: [$2] "
        ": $t0 to $r",
        {whole, sizes, strides});
}

ArrayRef<Move> sliceMoves() {
  static constexpr Move table[] = {
      takeSlice, takeSlice, putSlice,  updateSlice, readElement, writeElement,
      collapse,  expand,    castSizes, readSize,    reinterpret};
  return table;
}

} // namespace mlirfuzz
