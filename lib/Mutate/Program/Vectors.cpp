// The moves that rearrange and combine the lanes of vectors.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

static Term pickVector(Composer &c, int64_t rank = 1) {
  return c.pick(Container::Vector, rank);
}

static Type vectorOrScalar(const Term &model, Point shape) {
  return shape.empty() ? model.element() : model.withShape(shape);
}

Term makeMask(Composer &c, Point shape) {
  Type type = VectorType::get(shape, c.builder.getI1Type());
  if (shape.empty() || c.random.oneIn(3))
    return c.get(type);
  Shape sizes;
  std::vector<Term> bounds;
  for (int64_t size : shape) {
    sizes.push_back(c.random.oneIn(2) ? size : c.random.between(1, size));
    bounds.push_back(c.random.oneIn(2)
                         ? c.get(c.index)
                         : c.constant(c.random.between(-1, size + 1)));
  }
  return c.random.oneIn(3)
             ? c.add(type, "vector.constant_mask [$0] : $r", {sizes})
             : c.add(type, "vector.create_mask $0 : $r", {bounds});
}

static void mask(Composer &c) { makeMask(c, c.randomShape(1)); }

static void broadcast(Composer &c) {
  Term source = c.random.oneIn(3) ? c.get(c.element) : pickVector(c, 0);
  Shape shape = source.shape;
  for (int64_t &size : shape)
    size = size == 1 && c.random.oneIn(2) ? c.random.between(2, 3) : size;
  while (shape.empty() || (shape.size() < 3 && c.random.oneIn(2)))
    shape.insert(shape.begin(), c.random.between(1, 3));
  c.add(VectorType::get(shape, source.element()),
        "vector.broadcast $0 : $t0 to $r", {source});
}

/// A position in the first dimensions of `whole`, and the shape of what is
/// there.
static std::pair<std::string, Shape> position(Composer &c, const Term &whole) {
  SmallVector<std::string> indices;
  for (int64_t size :
       Point(whole.shape).take_front(c.random.between(1, whole.rank())))
    indices.push_back(c.random.oneIn(8) ? c.fill("$0", {c.indexBelow(size)})
                                        : std::to_string(c.random.below(size)));
  return {llvm::join(indices, ", "),
          Shape(Point(whole.shape).drop_front(indices.size()))};
}

static void extract(Composer &c) {
  Term whole = pickVector(c);
  auto [where, shape] = position(c, whole);
  c.add(vectorOrScalar(whole, shape), "vector.extract $0[$1] : $r from $t0",
        {whole, where});
}

static void insert(Composer &c) {
  Term whole = pickVector(c);
  for (int64_t left = c.random.between(1, 3); left--;) {
    auto [where, shape] = position(c, whole);
    whole = c.add(whole.type, "vector.insert $0, $1[$2] : $t0 into $r",
                  {c.get(vectorOrScalar(whole, shape)), whole, where});
  }
}

/// The sizes of a part of `shape`, and where it starts.
static std::pair<Shape, Shape> window(Composer &c, Point shape) {
  Shape sizes, offsets;
  for (int64_t all : shape)
    offsets.push_back(c.random.between(
        0, all - sizes.emplace_back(
                     c.random.oneIn(3) ? all : c.random.between(1, all))));
  return {sizes, offsets};
}

static void extractSlice(Composer &c) {
  Term whole = pickVector(c);
  auto [sizes, offsets] = window(
      c, Point(whole.shape).take_front(c.random.between(1, whole.rank())));
  Shape shape = whole.shape;
  llvm::copy(sizes, shape.begin());
  c.add(whole.withShape(shape),
        "vector.extract_strided_slice $0 {offsets = [$1], sizes = [$2], "
        "strides = [$3]} : $t0 to $r",
        {whole, offsets, sizes, Shape(sizes.size(), 1)});
}

static void insertSlice(Composer &c) {
  Term whole = pickVector(c);
  auto [sizes, offsets] = window(c, whole.shape);
  Point shape = Point(sizes).take_back(c.random.between(1, whole.rank()));
  c.add(
      whole.type,
      "vector.insert_strided_slice $0, $1 {offsets = [$2], strides = [$3]} : "
      "$t0 into $r",
      {c.get(whole.withShape(shape)), whole, offsets, Shape(shape.size(), 1)});
}

static void shuffle(Composer &c) {
  Term a = pickVector(c);
  Shape other = a.shape, shape = a.shape, picks;
  other[0] = c.random.oneIn(2) ? other[0] : c.random.between(1, 4);
  shape[0] = c.random.pick(
      {a.shape[0], other[0], a.shape[0] + other[0], c.random.between(1, 4)});
  int64_t all = a.shape[0] + other[0],
          start = c.random.pick({int64_t(0), a.shape[0]}),
          stride = c.random.pick({int64_t(0), int64_t(1), a.shape[0]});
  for (int64_t lane = 0; lane < shape[0]; ++lane)
    picks.push_back(c.random.oneIn(30) ? -1
                    : stride ? (start + lane / 2 * (stride > 1 ? 1 : 2) +
                                lane % 2 * stride) %
                                   all
                             : c.random.between(0, all - 1));
  c.add(a.withShape(shape), "vector.shuffle $0, $1 [$2] : $t0, $t1",
        {a, c.get(a.withShape(other)), picks});
}

static void shapeCast(Composer &c) {
  Term source = pickVector(c, 0);
  Shape shape = c.random.oneIn(2)   ? source.shape
                : c.random.oneIn(3) ? Shape{countOf(source.shape)}
                                    : split(c, countOf(source.shape));
  if (c.random.oneIn(2))
    llvm::erase(shape, 1);
  if (shape.empty() || (shape.size() < 3 && c.random.oneIn(2)))
    shape.insert(shape.begin() + c.random.between(0, std::ssize(shape)), 1);
  c.add(source.withShape(shape), "vector.shape_cast $0 : $t0 to $r", {source});
}

static void transpose(Composer &c) {
  Term source = pickVector(c, 2);
  Shape order = c.randomOrder(source.rank());
  c.add(source.withShape(permute(source.shape, order)),
        "vector.transpose $0, [$1] : $t0 to $r", {source, order});
}

static void bitcast(Composer &c) {
  Term source = pickVector(c);
  unsigned width = c.random.pick({4, 8, 16, 32, 64});
  Shape shape = source.shape;
  shape.back() *= widthOf(source.element());
  if (source.element().isIndex() || shape.back() % width ||
      countOf(shape) / width > 32)
    return;
  shape.back() /= width;
  c.add(VectorType::get(shape, c.builder.getIntegerType(width)),
        "vector.bitcast $0 : $t0 to $r", {source});
}

static void interleave(Composer &c) {
  Term source = pickVector(c);
  Shape shape = source.shape;
  if (shape.back() % 2 || c.random.oneIn(3)) {
    shape.back() *= 2;
    c.add(source.withShape(shape), "vector.interleave $0, $1 : $t0 -> $r",
          {source, c.get(source.type)});
    return;
  }
  shape.back() /= 2;
  Type half = source.withShape(shape);
  c.addMany({c.fresh(half), c.fresh(half)},
            "vector.deinterleave $0 : $t0 -> $1", {source, half});
}

/// Takes a vector apart, and makes another of some of the lanes.
static void regroup(Composer &c) {
  Term source = pickVector(c);
  int64_t count = countOf(source.shape);
  if (count > 8)
    return;
  std::vector<Term> lanes;
  lanes.reserve(count);
  bool isOneOp = c.random.oneIn(2);
  for (int64_t lane = 0; lane < count; ++lane)
    lanes.push_back(isOneOp ? c.fresh(source.element())
                            : c.add(source.element(),
                                    "vector.extract $0[$1] : $r from $t0",
                                    {source, pointAt(lane, source.shape)}));
  if (isOneOp)
    c.addMany(lanes, "vector.to_elements $0 : $t0", {source});
  if (c.random.oneIn(3))
    c.random.shuffle(lanes);
  lanes.erase(lanes.begin(),
              lanes.begin() +
                  (c.random.oneIn(2) ? 0 : c.random.between(0, count - 1)));
  if (c.random.oneIn(4))
    c.random.pick(lanes) = c.get(source.element());
  c.add(source.withShape(c.random.oneIn(2) ? split(c, std::ssize(lanes))
                                           : Shape{std::ssize(lanes)}),
        "vector.from_elements $0 : $r", {lanes});
}

static void step(Composer &c) {
  Term lanes = c.add(VectorType::get(c.random.between(1, 6), c.index),
                     "vector.step : $r");
  std::vector<Term> pair = {lanes,
                            c.constant(c.random.between(-1, 7), lanes.type)};
  c.random.shuffle(pair);
  c.add(lanes.withElement(c.builder.getI1Type()), "arith.cmpi $0, $1 : $t2",
        {c.choose({"eq", "ne", "slt", "sge", "ult", "ule", "ugt", "uge"}), pair,
         lanes});
}

static StringRef kindFor(Composer &c, const Term &term) {
  if (c.random.oneIn(3))
    return "add";
  return isa<FloatType>(term.element())
             ? c.choose({"mul", "minnumf", "maxnumf", "minimumf", "maximumf"})
             : c.choose({"mul", "minsi", "minui", "maxsi", "maxui", "and", "or",
                         "xor"});
}

/// Adds the op, at times under a mask of the shape `space`.
static void perhapsMasked(Composer &c, Type result, Point space, StringRef text,
                          Pieces pieces) {
  std::string op = c.fill(text, pieces, result);
  if (c.random.oneIn(3))
    c.add(result, "vector.mask $0 { $1 } : $t0 -> $r",
          {makeMask(c, space), op});
  else
    c.add(result, "$0", {op});
}

static void reduction(Composer &c) {
  Term source = pickVector(c);
  if (source.rank() == 1 && !c.random.oneIn(4))
    return perhapsMasked(c, source.element(), source.shape,
                         c.random.oneIn(2)
                             ? "vector.reduction <$0>, $1 : $t1 into $r"
                             : "vector.reduction <$0>, $1, $2 : $t1 into $r",
                         {kindFor(c, source), source, c.get(source.element())});
  Shape reduced, kept;
  for (auto [dimension, size] : llvm::enumerate(source.shape))
    c.random.oneIn(2) ? reduced.push_back(static_cast<int64_t>(dimension))
                      : kept.push_back(size);
  Type result = vectorOrScalar(source, kept);
  perhapsMasked(c, result, source.shape,
                "vector.multi_reduction <$0>, $1, $2 [$3] : $t1 to $r",
                {kindFor(c, source), source, c.get(result), reduced});
}

static void contract(Composer &c) {
  Term a = pickVector(c);
  // Each loop runs over the first operand, the second, or both; one is reduced.
  Shape space = a.shape, left = llvm::to_vector<4>(llvm::seq(a.rank())), right,
        out;
  int64_t reduced = c.random.between(0, a.rank() - 1);
  if (c.random.oneIn(2))
    space.push_back(c.random.between(1, 3));
  SmallVector<StringRef> kinds;
  for (int64_t loop : llvm::seq(std::ssize(space))) {
    kinds.push_back(loop == reduced ? "\"reduction\"" : "\"parallel\"");
    if (loop == reduced || loop >= a.rank() || c.random.oneIn(4))
      right.push_back(loop);
    if (loop != reduced)
      out.push_back(loop);
  }
  c.random.shuffle(right);
  if (c.random.oneIn(3))
    c.random.shuffle(out);
  Type result = vectorOrScalar(a, permute(space, out));
  auto rank = std::ssize(space);
  perhapsMasked(
      c, result, space,
      "vector.contract {indexing_maps = [$0, $1, $2], iterator_types = [$3], "
      "kind = #vector.kind<$4>} $5, $6, $7 : $t5, $t6 into $r",
      {mapTo(rank, left), mapTo(rank, right), mapTo(rank, out),
       llvm::join(kinds, ", "), kindFor(c, a), a,
       c.get(a.withShape(permute(space, right))), c.get(result)});
}

static void outerProduct(Composer &c) {
  Term a = c.get(c.typeOf(Container::Vector, c.random.between(1, 3))),
       b = c.get(c.random.oneIn(4) ? c.element
                                   : a.withShape(c.random.between(1, 3)));
  Shape shape = a.shape;
  shape.append(b.shape);
  perhapsMasked(
      c, a.withShape(shape), shape,
      "vector.outerproduct $0, $1, $2 {kind = #vector.kind<$3>} : $t0, $t1",
      {a, b, c.get(a.withShape(shape)), kindFor(c, a)});
}

static void scan(Composer &c) {
  Term source = pickVector(c);
  Shape others = source.shape;
  int64_t axis = c.random.between(0, source.rank() - 1);
  others.erase(others.begin() + axis);
  c.addMany({c.fresh(source.type), c.fresh(source.withShape(others))},
            "vector.scan <$0>, $1, $2 {inclusive = $3, reduction_dim = $4} : "
            "$t1, $t2",
            {kindFor(c, source), source, c.get(source.withShape(others)),
             c.random.pick({"true", "false"}), axis});
}

ArrayRef<Move> vectorMoves() {
  static constexpr Move table[] = {
      mask,         broadcast,   broadcast, extract,   extract,   insert,
      extractSlice, insertSlice, shuffle,   shapeCast, shapeCast, transpose,
      bitcast,      interleave,  regroup,   step};
  return table;
}

ArrayRef<Move> vectorReductionMoves() {
  static constexpr Move table[] = {reduction, reduction, contract, outerProduct,
                                   scan};
  return table;
}

} // namespace mlirfuzz
