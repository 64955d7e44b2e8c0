// The moves that make tensors, and those of the linalg dialect.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

/// The arguments of a block, and their text.
static std::pair<std::vector<Term>, std::string>
parameters(Composer &c, ArrayRef<Type> types) {
  std::vector<Term> terms;
  std::string text;
  for (Type type : types)
    text += c.fill(text.empty() ? "$0: $t0" : ", $0: $t0",
                   {terms.emplace_back(c.fresh(type))});
  return {terms, "\n^bb0(" + text + "):"};
}

static Term fromIndex(Composer &c, const Term &index, Type type) {
  if (type.isIndex())
    return index;
  Term whole = c.add(isa<FloatType>(type) ? c.builder.getI32Type() : type,
                     "arith.index_cast $0 : index to $r", {index});
  return whole.type == type
             ? whole
             : c.add(type, "arith.sitofp $0 : i32 to $r", {whole});
}

/// The body of an op that is asked for the element at each point.
static std::string elementBody(Composer &c, int64_t rank, Type type,
                               size_t constantOneIn) {
  auto [indices, header] = parameters(c, SmallVector<Type>(rank, c.index));
  return header + c.block({}, [&] {
    c.addStatement("tensor.yield $0 : $t0",
                   {!rank || !c.random.oneIn(constantOneIn)
                        ? c.get(type)
                        : fromIndex(c, c.random.pick(indices), type)});
  });
}

static void pad(Composer &c) {
  Term source = c.pick(Container::Tensor, 1, /*mayBeDynamic=*/true);
  Shape actual = source.shape, stated(cast<ShapedType>(source.type).getShape());
  SmallVector<std::string> sides[2];
  for (auto [size, given] : llvm::zip(actual, stated))
    for (SmallVector<std::string> &side : sides) {
      int64_t amount = c.random.pick({0, 0, 1, 2});
      size += amount;
      given = side.emplace_back(c.staticOrNot(amount))[0] == '%' ||
                      ShapedType::isDynamic(given)
                  ? ShapedType::kDynamic
                  : size;
    }
  c.addMany(c.fresh(source.withShape(stated), actual),
            "tensor.pad $0 $1 low[$2] high[$3] {$4} : $t0 to $r",
            {source, c.rarely(10, "nofold"), llvm::join(sides[0], ", "),
             llvm::join(sides[1], ", "),
             elementBody(c, source.rank(), source.element(), 5)});
}

static void concatenate(Composer &c) {
  Term first = c.pick(Container::Tensor, 1);
  size_t axis = c.random.below(first.rank());
  Shape other = first.shape, both = first.shape;
  both[axis] += other[axis] =
      c.random.oneIn(2) ? other[axis] : c.random.between(1, 3);
  c.add(first.withShape(both),
        "tensor.concat dim($0) $1, $2 : ($t1, $t2) -> $r",
        {axis, first, c.get(first.withShape(other))});
}

static void generate(Composer &c) {
  Shape shape = c.randomShape();
  c.add(c.typeOf(Container::Tensor, shape), "tensor.generate {$0} : $r",
        {elementBody(c, std::ssize(shape), c.element, 1)});
}

static void fromScalars(Composer &c) {
  Shape shape = c.randomShape();
  std::vector<Term> elements = {c.get(c.element)};
  bool isSplat = countOf(shape) > 6 || c.random.oneIn(3);
  while (!isSplat && std::ssize(elements) < countOf(shape))
    elements.push_back(c.get(c.element));
  c.add(c.typeOf(Container::Tensor, shape), "tensor.$0 $1 : $r",
        {isSplat ? "splat" : "from_elements", elements});
}

/// Each iteration updates a row of its own.
static void forall(Composer &c) {
  Term whole = c.pick(Container::Tensor, 1), row = c.fresh(c.index),
       shared = c.fresh(whole.type);
  Shape sizes = whole.shape;
  sizes[0] = 1;
  std::string cut =
      c.fill(whole.rank() > 1 ? "[$0, $1] [$2] [$3]" : "[$0] [$2] [$3]",
             {row, Shape(whole.rank() - 1, 0), sizes, Shape(whole.rank(), 1)});
  std::string body = c.block({}, [&] {
    Term part =
        c.add(whole.withShape(sizes), "tensor.extract_slice $0$1 : $t0 to $r",
              {c.random.oneIn(3) ? c.get(whole.type) : shared, cut});
    c.makeMoves(c.random.below(2));
    c.addStatement(
        "scf.forall.in_parallel {\ntensor.parallel_insert_slice $0 into $1$2 : "
        "$t0 into $t1\n}",
        {combine(c, c.latestLike(part), c.get(part.type)), shared, cut});
  });
  c.add(whole.type,
        "scf.forall ($0) = ($1) to ($2) step ($3) shared_outs($4 = $5) -> ($r) "
        "{$6}",
        {row, c.staticOrNot(c.random.oneIn(4)), c.staticOrNot(whole.shape[0]),
         c.staticOrNot(1 + c.random.oneIn(4)), shared, whole, body});
}

static Term pickData(Composer &c, int64_t rank = 0) {
  return c.pick(c.theme.container, rank);
}

/// Where a structured op puts its result. With `isRead`, its contents count.
static Term destination(Composer &c, Point shape, Type element, bool isRead) {
  Type type = c.typeOf(c.theme.container, shape, element);
  if (isa<MemRefType>(type) || c.random.oneIn(2))
    return c.get(type);
  Term empty = c.add(type, "tensor.empty() : $r");
  return isRead ? c.add(type, "linalg.fill ins($0 : $t0) outs($1 : $r) -> $r",
                        {c.get(element), empty})
                : empty;
}

/// Adds a structured op, which has a result only on tensors.
static void structured(Composer &c, const Term &out, const Twine &text,
                       Pieces pieces, bool statesType = true) {
  bool hasResult = isa<TensorType>(out.type);
  c.addMany(hasResult ? std::vector{c.fresh(out.type)} : std::vector<Term>(),
            (text + (hasResult && statesType ? " -> $r" : "")).str(), pieces);
}

static void generic(Composer &c, const std::vector<Term> &inputs,
                    const Term &out, ArrayRef<std::string> maps,
                    ArrayRef<bool> isReduced,
                    function_ref<Term(std::vector<Term> &)> compute) {
  SmallVector<Type> types;
  for (const Term &input : inputs)
    types.push_back(input.element());
  types.push_back(out.element());
  auto [elements, header] = parameters(c, types);
  std::string body = header + c.block({}, [&] {
    c.addStatement("linalg.yield $0 : $t0", {compute(elements)});
  });
  auto kinds = llvm::map_range(isReduced, [](bool reduces) {
    return StringRef(reduces ? "\"reduction\"" : "\"parallel\"");
  });
  structured(
      c, out,
      "linalg.generic {indexing_maps = [$0], iterator_types = [$1]} ins($2 : "
      "$t2) outs($3 : $t3) {$4}",
      {llvm::join(maps, ", "), llvm::join(kinds, ", "), inputs, out, body});
}

static Term convertTo(Composer &c, const Term &value, Type type) {
  if (value.type == type)
    return value;
  return c.add(type, "arith.$0 $1 : $t1 to $r",
               {isa<FloatType>(type) ? c.random.pick({"sitofp", "uitofp"})
                                     : c.choose({"extsi", "extui"}),
                value});
}

static void anyGeneric(Composer &c) {
  Term first = pickData(c, 1);
  Shape order = c.random.oneIn(2) ? c.randomOrder(first.rank())
                                  : llvm::to_vector<4>(llvm::seq(first.rank())),
        space(first.rank());
  for (auto [loop, size] : llvm::zip(order, first.shape))
    space[loop] = size;
  if (space.size() < 3 && c.random.oneIn(5))
    space.push_back(c.random.between(1, 3));
  auto rank = std::ssize(space);
  auto someLoops = [&](size_t dropsOneIn) {
    Shape loops = c.random.oneIn(3) ? c.randomOrder(rank)
                                    : llvm::to_vector<4>(llvm::seq(rank));
    llvm::erase_if(loops, [&](int64_t loop) {
      return loop < first.rank() && c.random.oneIn(dropsOneIn);
    });
    return loops;
  };
  std::vector<Term> inputs = {first};
  SmallVector<std::string> maps = {mapTo(rank, order)};
  if (Shape loops = someLoops(4); !c.random.oneIn(3)) {
    inputs.push_back(c.get(first.withShape(permute(space, loops))));
    maps.push_back(mapTo(rank, loops));
  }
  Shape kept = someLoops(5);
  maps.push_back(mapTo(rank, kept));
  auto isReduced = llvm::map_to_vector(llvm::seq(rank), [&](int64_t loop) {
    return !llvm::is_contained(kept, loop);
  });
  bool readsOut = std::ssize(kept) < rank || c.random.oneIn(5);
  generic(c, inputs,
          destination(c, permute(space, kept), first.element(), readsOut), maps,
          isReduced, [&](std::vector<Term> &elements) {
            Term value = elements[0];
            if (elements.size() > 2 && !c.random.oneIn(8))
              value = c.random.oneIn(3)
                          ? combine(c, elements[1], value)
                          : combine(c, value,
                                    c.random.oneIn(8) ? value : elements[1]);
            if (c.random.oneIn(5))
              value = combine(
                  c, value,
                  c.random.oneIn(2)
                      ? c.get(value.type)
                      : fromIndex(c,
                                  c.add(c.index, "linalg.index $0 : index",
                                        {c.random.below(rank)}),
                                  value.type));
            return readsOut             ? combine(c, elements.back(), value)
                   : c.random.oneIn(16) ? c.get(value.type)
                                        : value;
          });
}

/// A generic op that may be a product of matrices, a convolution or a pooling.
static void sumOfProducts(Composer &c) {
  Type narrow =
      !c.element.isIndex() && widthOf(c.element) > 8 && c.random.oneIn(2)
          ? c.builder.getI8Type()
          : c.element;
  auto operand = [&](Point shape) {
    return c.get(c.typeOf(c.theme.container, shape, narrow));
  };
  Shape space = {c.random.between(1, 3), c.random.between(1, 3),
                 c.random.between(1, 3)};
  SmallVector<Shape> loops = {{0, 2}, {2, 1}, {0, 1}};
  SmallVector<std::string> maps;
  for (Shape &own : loops) {
    if (c.random.oneIn(5))
      std::swap(own[0], own[1]);
    maps.push_back(mapTo(3, own));
  }
  SmallVector<Shape> shapes = llvm::map_to_vector(
      loops, [&](Point own) { return permute(space, own); });
  SmallVector<bool> isReduced = {false, false, true};
  if (int64_t stride = c.random.between(1, 2),
      dilation = c.random.between(1, 2);
      c.random.oneIn(3)) {
    maps = {c.fill("affine_map<(d0, d1) -> (d0 * $0 + d1 * $1)>",
                   {stride, dilation}),
            mapTo(2, {1}), mapTo(2, {0})};
    shapes = {{(space[0] - 1) * stride + (space[1] - 1) * dilation + 1},
              {space[1]},
              {space[0]}};
    isReduced = {false, true};
  }
  generic(c, {operand(shapes[0]), operand(shapes[1])},
          destination(c, shapes[2], c.element, true), maps, isReduced,
          [&](std::vector<Term> &elements) {
            Term a = convertTo(c, elements[0], c.element),
                 b = convertTo(c, elements[1], c.element);
            StringRef sort = c.isFloat() ? "f" : "i";
            Term product =
                c.random.oneIn(8)
                    ? combine(c, a, b)
                    : c.add(c.element, "arith.mul$0 $1, $2 : $r", {sort, a, b});
            return c.random.oneIn(8)
                       ? combine(c, elements[2], product)
                       : c.add(c.element, "arith.add$0 $1, $2 : $r",
                               {sort, elements[2], product});
          });
}

static void namedElementwise(Composer &c) {
  Term a = pickData(c), out = destination(c, a.shape, a.element(), false);
  StringRef op = c.choose({"add", "sub", "mul", "max", "min", "copy", "fill"});
  std::vector<Term> inputs = {op == "fill" ? c.get(a.element()) : a};
  if (op != "copy" && op != "fill")
    inputs.push_back(c.get(a.type));
  structured(c, out, "linalg.$0 ins($1 : $t1) outs($2 : $t2)",
             {op, inputs, out});
}

static void matmul(Composer &c) {
  Term a = pickData(c, 2);
  if (a.rank() != 2)
    return;
  int64_t columns = c.random.between(1, 3);
  Term out = destination(c, {a.shape[0], columns}, a.element(), true);
  structured(c, out, "linalg.matmul ins($0 : $t0) outs($1 : $t1)",
             {std::vector{a, c.get(a.withShape({a.shape[1], columns}))}, out});
}

static void transpose(Composer &c) {
  Term a = pickData(c, 2);
  Shape order = c.randomOrder(a.rank());
  Term out = destination(c, permute(a.shape, order), a.element(), false);
  structured(c, out,
             "linalg.transpose ins($0 : $t0) outs($1 : $t1) permutation = [$2]",
             {a, out, order}, /*statesType=*/false);
}

static void broadcast(Composer &c) {
  Term a = pickData(c);
  Shape shape = a.shape;
  int64_t axis = c.random.between(0, a.rank());
  shape.insert(shape.begin() + axis, c.random.between(1, 3));
  Term out = destination(c, shape, a.element(), false);
  structured(c, out,
             "linalg.broadcast ins($0 : $t0) outs($1 : $t1) dimensions = [$2]",
             {a, out, axis}, /*statesType=*/false);
}

static void reduce(Composer &c) {
  Term a = pickData(c, 1);
  Shape shape = a.shape;
  int64_t axis = c.random.between(0, a.rank() - 1);
  shape.erase(shape.begin() + axis);
  Term out = destination(c, shape, a.element(), true);
  structured(c, out,
             "linalg.reduce { arith.$0 } ins($1 : $t1) outs($2 : $t2) "
             "dimensions = [$3]",
             {isa<FloatType>(a.element()) ? c.choose({"addf", "maximumf"})
                                          : c.choose({"addi", "muli", "maxsi"}),
              a, out, axis},
             /*statesType=*/false);
}

/// Packs a tensor, unpacks one, or both.
static void pack(Composer &c) {
  Term plain = c.pick(Container::Tensor, 1);
  Shape tiled = c.randomOrder(plain.rank()),
        order = c.randomOrder(plain.rank()), tiles, outer = plain.shape;
  tiled.resize(c.random.between(1, std::min<int64_t>(plain.rank(), 2)));
  bool pads = false, permutes = c.random.oneIn(2);
  for (int64_t dimension : tiled) {
    pads |= outer[dimension] %
                tiles.emplace_back(c.random.pick(
                    {int64_t(1), int64_t(2), int64_t(2), outer[dimension]})) !=
            0;
    outer[dimension] = llvm::divideCeilSigned(outer[dimension], tiles.back());
  }
  Shape shape = permutes ? permute(outer, order) : outer;
  shape.append(tiles);
  std::string how = c.fill(
      permutes
          ? "outer_dims_perm = [$0] inner_dims_pos = [$1] inner_tiles = [$2]"
          : "inner_dims_pos = [$1] inner_tiles = [$2]",
      {order, tiled, tiles});
  auto empty = [&](Point sizes) {
    return c.add(plain.withShape(sizes), "tensor.empty() : $r");
  };
  bool packs = !c.random.oneIn(3);
  if (packs)
    c.add(plain.withShape(shape), "linalg.pack $0 $1 $2 into $3 : $t0 -> $r",
          {plain,
           pads || c.random.oneIn(6)
               ? c.fill("padding_value($0 : $t0)", {c.get(plain.element())})
               : "",
           how, empty(shape)});
  if (packs && c.random.oneIn(2))
    return;
  c.makeMoves(c.random.below(2));
  Term unpacked =
      c.add(plain.type, "linalg.unpack $0 $1 into $2 : $t0 -> $r",
            {c.get(plain.withShape(shape)), how, empty(plain.shape)});
  if (c.random.oneIn(4))
    c.add(plain.withShape(shape),
          "linalg.pack $0 padding_value($1 : $t1) $2 into $3 : $t0 -> $r",
          {unpacked, c.get(plain.element()), how, empty(shape)});
}

ArrayRef<Move> tensorMoves() {
  static constexpr Move table[] = {pad,      pad,         concatenate,
                                   generate, fromScalars, forall};
  return table;
}

ArrayRef<Move> linalgMoves() {
  static constexpr Move table[] = {
      anyGeneric, anyGeneric, anyGeneric, sumOfProducts, namedElementwise,
      matmul,     transpose,  broadcast,  reduce,        pack};
  return table;
}

} // namespace mlirfuzz
