#include "Composer.h"

#include "mlirfuzz/Mutate/IR/Values.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

Type Term::element() const { return getElementTypeOrSelf(type); }

Type Term::withShape(Point sizes) const {
  if (auto memref = dyn_cast<MemRefType>(type))
    return MemRefType::get(sizes, element());
  return isa<VectorType>(type) ? Type(VectorType::get(sizes, element()))
                               : RankedTensorType::get(sizes, element());
}

Type Term::withElement(Type other) const {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(other) : other;
}

Piece::Piece(const std::vector<Term> &terms) {
  for (const Term &term : terms) {
    text += (text.empty() ? "" : ", ") + term.name;
    types.push_back(term.type);
  }
}

Piece::Piece(const Shape &numbers) : text(llvm::interleaved(numbers).str()) {}

std::string mapTo(int64_t rank, Point dimensions) {
  auto list = [](auto numbers) {
    return llvm::join(llvm::map_range(numbers,
                                      [](int64_t number) {
                                        return number < 0
                                                   ? "0"
                                                   : "d" +
                                                         std::to_string(number);
                                      }),
                      ", ");
  };
  return "affine_map<(" + list(llvm::seq(rank)) + ") -> (" + list(dimensions) +
         ")>";
}

Shape permute(Point values, Point order) {
  return llvm::map_to_vector<4>(order,
                                [&](int64_t place) { return values[place]; });
}

ArrayRef<Theme> allThemes() {
  using enum Container;
  static const Theme themes[] = {
      {"integers", 10, Scalar, Scalar, {integerMoves()}},
      {"integer-vectors", 2, Vector, Vector, {integerMoves(), vectorMoves()}},
      {"floats", 4, Scalar, Scalar, {floatMoves()}},
      {"complex", 2, Scalar, Scalar, {complexMoves()}},
      {"affine-indices", 6, Scalar, Scalar, {affineIndexMoves()}},
      {"affine-loops", 16, MemRef, Scalar, {affineLoopMoves(), bufferMoves()}},
      {"control",
       8,
       Scalar,
       Scalar,
       {controlMoves(), integerMoves(), affineIndexMoves()}},
      {"loops",
       10,
       MemRef,
       Scalar,
       {loopMoves(), controlMoves(), bufferMoves()}},
      {"views",
       5,
       MemRef,
       Scalar,
       {sliceMoves(), bufferMoves(), vectorMemoryMoves()}},
      {"tensors", 8, Tensor, Tensor, {sliceMoves(), tensorMoves()}},
      {"tensor-loops",
       6,
       Tensor,
       Scalar,
       {controlMoves(), sliceMoves(), tensorMoves(), vectorMemoryMoves()}},
      {"linalg",
       10,
       Tensor,
       Tensor,
       {linalgMoves(), sliceMoves(), tensorMoves()}},
      {"linalg-buffers", 2, MemRef, Scalar, {linalgMoves(), sliceMoves()}},
      {"vectors", 10, Vector, Vector, {vectorMoves(), vectorReductionMoves()}},
      {"vector-tensors",
       5,
       Tensor,
       Vector,
       {vectorMemoryMoves(), sliceMoves(), vectorMoves()}},
      {"vector-buffers",
       5,
       MemRef,
       Vector,
       {vectorMemoryMoves(), vectorMoves(), controlMoves()}}};
  return themes;
}

Composer::Composer(const Theme &theme, Random &random, Vocabulary &vocabulary,
                   MLIRContext &context,
                   llvm::DenseMap<Type, std::string> &names)
    : theme(theme), random(random), builder(&context),
      index(builder.getIndexType()), vocabulary(vocabulary), names(names),
      taste(random.bits()), constantShare(random.pick({0.1, 0.3, 0.5, 0.9})) {
  Type word = builder.getI32Type(), real = builder.getF32Type();
  element = theme.container == Container::Scalar || random.oneIn(4)
                ? random.pick<Type>({builder.getI1Type(), builder.getI8Type(),
                                     builder.getI8Type(), builder.getI16Type(),
                                     word, builder.getI64Type(), index})
                : random.pick({word, word, real});
  for (auto [place, table] : llvm::enumerate(theme.tables))
    for (size_t left = place ? random.below(3) : random.between(2, 4); left--;)
      moves.push_back(random.pick(table));
  if (random.oneIn(3))
    moves.push_back(random.pick(simpleMoves()));
}

std::string Composer::fill(StringRef text, Pieces pieces, TypeRange results) {
  std::string filled;
  auto addTypes = [&](TypeRange types) {
    llvm::ListSeparator comma;
    for (Type type : types) {
      std::string &name = names[type];
      if (name.empty())
        llvm::raw_string_ostream(name) << type;
      filled += StringRef(comma).str() + name;
    }
  };
  while (!text.empty()) {
    auto [before, rest] = text.split('$');
    filled += before;
    if (rest.consume_front("r")) {
      addTypes(results);
    } else if (!rest.empty()) {
      bool wantsType = rest.consume_front("t");
      const Piece &piece = pieces.begin()[rest[0] - '0'];
      rest = rest.drop_front();
      if (wantsType || piece.text.empty())
        addTypes(piece.types);
      else
        filled += piece.text;
      for (StringRef name : llvm::split(
               piece.types.empty() || wantsType ? StringRef() : piece.text,
               ", "))
        used.insert(name);
    }
    text = rest;
  }
  return filled;
}

Term Composer::fresh(Type type, Point shape) {
  auto shaped = dyn_cast<ShapedType>(type);
  return {"%v" + std::to_string(count++), type,
          Shape(shaped && shape.empty() ? shaped.getShape() : shape)};
}

std::vector<Term> Composer::addMany(ArrayRef<Term> results, StringRef op,
                                    Pieces pieces) {
  Piece defined(results.vec());
  text += defined.text + (results.empty() ? "" : " = ") +
          fill(op, pieces, defined.types) + "\n";
  for (Term result : results) {
    result.role = depth ? result.role : Term::Symbol;
    visible.push_back(std::move(result));
  }
  opsLeft -= opsLeft > 0;
  return {visible.end() - std::ssize(results), visible.end()};
}

Term Composer::add(Type result, StringRef op, Pieces pieces) {
  return addMany(fresh(result), op, pieces)[0];
}

std::string Composer::block(ArrayRef<Term> own, function_ref<void()> body) {
  llvm::SaveAndRestore inner(text, std::string());
  llvm::SaveAndRestore deeper(depth, depth + 1);
  size_t before = visible.size();
  llvm::append_range(visible, own);
  body();
  visible.resize(before);
  return "\n" + text;
}

void Composer::makeMoves(size_t wanted) {
  llvm::SaveAndRestore nested(nesting, nesting + 1);
  for (; wanted && opsLeft && nesting < 4; --wanted)
    random.pick(moves)(*this);
}

std::optional<Term> Composer::find(function_ref<bool(const Term &)> suits) {
  SmallVector<const Term *> all;
  for (const Term &term : llvm::concat<Term>(arguments, visible))
    if (suits(term))
      all.push_back(&term);
  if (all.empty())
    return std::nullopt;
  size_t back = 0;
  while (random.oneIn(3))
    ++back;
  return **(all.rbegin() + back % all.size());
}

Term Composer::latestLike(const Term &model) {
  for (const Term &term : llvm::reverse(visible))
    if (term.type == model.type && term.shape == model.shape &&
        !random.oneIn(5))
      return term;
  return model;
}

Term Composer::argument(Type type) {
  Term &term = arguments.emplace_back(fresh(type));
  term.role = Term::Symbol;
  return term;
}

Term Composer::constant(int64_t number, Type type) {
  Term term = fresh(type ? type : index);
  term.low = term.high = number;
  std::string value =
      isa<FloatType>(term.element())
          ? std::to_string(number) + ".0"
          : std::to_string(term.element().isInteger(1) ? number & 1 : number);
  constants += term.name + fill(isa<ShapedType>(term.type)
                                    ? " = arith.constant dense<$0> : $t1\n"
                                    : " = arith.constant $0 : $t1\n",
                                {value, term});
  term.role = Term::Symbol;
  return term;
}

Term Composer::constant(Type type) {
  Term term = fresh(type);
  term.role = Term::Symbol;
  if (isa<ComplexType>(type)) {
    auto part = [&] {
      return random.pick({"0.0", "0.0", "-0.0", "1.0", "-1.0", "2.0"});
    };
    constants +=
        term.name +
        fill(" = complex.constant [$0 : $2, $1 : $2] : $t3\n",
             {part(), part(), cast<ComplexType>(type).getElementType(), term});
    return term;
  }
  TypedAttr value;
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && !random.oneIn(3)) {
    SmallVector<Attribute> cells;
    for (int64_t next = random.between(-2, 4);
         std::ssize(cells) < shaped.getNumElements();
         next += random.between(1, 2))
      cells.push_back(
          isa<FloatType>(term.element())
              ? Attribute(builder.getFloatAttr(term.element(),
                                               static_cast<double>(next)))
              : builder.getIntegerAttr(
                    term.element(), APInt(64, next, true)
                                        .sextOrTrunc(widthOf(term.element()))));
    value = DenseElementsAttr::get(shaped, cells);
  } else if (random.oneIn(type.isIndex()                         ? 12
                          : theme.container == Container::Scalar ? 2
                                                                 : 8)) {
    value = boundaryConstant(type, random, vocabulary, widthOf(term.element()));
  }
  if (!value)
    return constant(random.pick({0, 0, 1, 1, 2, 3, 4, 5, 7, 8, -1, -2, -3}),
                    type);
  llvm::raw_string_ostream(constants)
      << term.name << " = arith.constant " << value << "\n";
  return term;
}

Term Composer::get(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (std::optional<Term> term =
          random.oneIn(isa<MemRefType>(type) ? 4 : 2)
              ? std::nullopt
              : find([&](const Term &term) { return term.type == type; }))
    return *term;
  return isa<MemRefType>(type) || (shaped && !shaped.hasStaticShape()) ||
                 random.fraction() >= constantShare
             ? argument(type)
             : constant(type);
}

static Container containerOf(Type type) {
  return isa<VectorType>(type)   ? Container::Vector
         : isa<TensorType>(type) ? Container::Tensor
         : isa<MemRefType>(type) ? Container::MemRef
                                 : Container::Scalar;
}

Type Composer::typeOf(Container container, Point shape, Type given) {
  Type inner = given ? given : element;
  switch (container) {
  case Container::Scalar:
    return inner;
  case Container::Vector:
    return VectorType::get(shape, inner);
  case Container::Tensor:
    return RankedTensorType::get(shape, inner);
  case Container::MemRef:
    return MemRefType::get(shape, inner);
  }
  llvm_unreachable("unknown container");
}

Shape Composer::randomShape(int64_t leastRank) {
  Shape shape(std::max<int64_t>(
      leastRank, random.oneIn(40) ? 0 : random.pick({1, 1, 2, 2, 2, 3})));
  for (int64_t &size : shape)
    size = shape.size() == 1   ? random.pick({1, 2, 3, 4, 4, 6, 8})
           : shape.size() == 2 ? random.pick({1, 2, 2, 3, 4, 4})
                               : random.pick({1, 2, 2, 3});
  return shape;
}

Shape Composer::randomOrder(int64_t rank) {
  Shape order = llvm::to_vector<4>(llvm::seq(rank));
  random.shuffle(order);
  return order;
}

Term Composer::pick(Container container, int64_t rank, bool mayBeDynamic) {
  auto suits = [&](const Term &term) {
    auto shaped = dyn_cast<ShapedType>(term.type);
    return containerOf(term.type) == container && term.rank() >= rank &&
           (mayBeDynamic || !shaped || shaped.hasStaticShape());
  };
  std::optional<Term> term = random.oneIn(8) ? std::nullopt : find(suits);
  return term ? *term : get(typeOf(container, randomShape(rank)));
}

Term Composer::pickNumber(function_ref<bool(Type)> suits, Type otherwise) {
  std::optional<Term> term =
      random.oneIn(8) ? std::nullopt : find([&](const Term &term) {
        auto shaped = dyn_cast<ShapedType>(term.type);
        return containerOf(term.type) == theme.arithmetic &&
               suits(term.element()) && (!shaped || shaped.hasStaticShape());
      });
  return term ? *term
              : get(typeOf(theme.arithmetic, randomShape(),
                           suits(element) ? element : otherwise));
}

Term Composer::indexBelow(int64_t bound) {
  std::optional<Term> variable =
      random.oneIn(4) ? std::nullopt : find([&](const Term &term) {
        return term.isInductionVariable && term.type == index;
      });
  if (variable && variable->high - variable->low < bound &&
      variable->low <= variable->high) {
    int64_t shift =
        random.between(-variable->low,
                       std::min(bound - 1 - variable->high, 2 - variable->low));
    return !shift || (variable->low >= 0 && variable->high < bound &&
                      random.oneIn(2))
               ? *variable
               : add(index, "arith.addi $0, $1 : index",
                     {*variable, constant(shift)});
  }
  if (bound > 1 && (variable || random.oneIn(8)))
    return add(index, "arith.remui $0, $1 : index",
               {variable ? *variable : get(index), constant(bound)});
  // An argument is in bounds often enough.
  if (bound > 2 && random.oneIn(10))
    return argument(index);
  return constant(random.oneIn(2) ? 0 : random.between(0, bound - 1));
}

std::vector<Term> Composer::indicesIn(Point shape) {
  std::vector<Term> indices;
  for (int64_t size : shape)
    indices.push_back(indexBelow(size));
  return indices;
}

std::string Composer::staticOrNot(int64_t number) {
  return random.oneIn(6) ? constant(number).name : std::to_string(number);
}

StringRef Composer::choose(std::initializer_list<StringRef> list) {
  uint64_t favorite = llvm::xxh3_64bits(
      (Twine(taste) + *list.begin() + Twine(random.below(3))).str());
  return list.begin()[favorite % list.size()];
}

std::string Composer::compose() {
  for (int attempt = 0; attempt < 3 && text.empty(); ++attempt)
    makeMoves(random.between(2, 5));
  std::vector<Term> results;
  for (const Term &term : visible)
    if (!used.contains(term.name) ||
        (isa<TensorType>(term.type) && random.oneIn(6)))
      results.push_back(term);
  std::string parameters;
  for (const Term &term : arguments)
    parameters += fill(parameters.empty() ? "$0: $t0" : ", $0: $t0", {term});
  return topLevel +
         fill(results.empty()
                  ? "func.func @f($0) {\n$2$3return\n}\n"
                  : "func.func @f($0) -> ($t1) {\n$2$3return $1 : $t1\n}\n",
              {parameters, results, constants, text});
}

} // namespace mlirfuzz
