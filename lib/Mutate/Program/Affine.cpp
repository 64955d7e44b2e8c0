// The moves of the affine dialect: expressions, and loop nests with real
// dependences.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

namespace {
/// The text of an affine expression, and the likely range of its value.
struct Expression {
  std::string text;
  int64_t low, high;
};

/// The operands of an affine map, by the names that they have in it.
struct Inputs {
  /// Takes some that are visible, and adds some symbols.
  explicit Inputs(Composer &c);
  /// Such as `(d0)[s0]`, and the same with the operands.
  std::string formal() const;
  std::string actual(Composer &c) const {
    return c.fill("($0)[$1]", {dimensions, symbols});
  }

  std::vector<Term> dimensions, symbols;
  std::vector<Expression> leaves;
};
} // namespace

Inputs::Inputs(Composer &c) {
  for (int64_t left = c.random.between(1, 3); left--;) {
    std::optional<Term> found =
        c.random.oneIn(4) ? std::nullopt : c.find([&](const Term &term) {
          return term.type == c.index &&
                 (term.role != Term::Plain || term.isInductionVariable);
        });
    Term term = found               ? *found
                : c.random.oneIn(3) ? c.constant(c.index)
                                    : c.argument(c.index);
    bool isSymbol = term.role == Term::Symbol && c.random.oneIn(2);
    std::vector<Term> &list = isSymbol ? symbols : dimensions;
    leaves.push_back({(isSymbol ? "s" : "d") + std::to_string(list.size()),
                      term.low, term.high});
    list.push_back(term);
  }
}

std::string Inputs::formal() const {
  auto list = [](StringRef letter, size_t count) {
    return llvm::join(llvm::map_range(llvm::seq(count),
                                      [&](size_t index) {
                                        return letter.str() +
                                               std::to_string(index);
                                      }),
                      ", ");
  };
  return "(" + list("d", dimensions.size()) + ")[" + list("s", symbols.size()) +
         "]";
}

static Expression grow(Composer &c, ArrayRef<Expression> leaves, int depth) {
  if (depth <= 0)
    return c.random.pick(leaves);
  Expression a = grow(c, leaves, depth - 1 - c.random.oneIn(3));
  StringRef op =
      c.random.pick({"+", "+", "-", "*", "*", "floordiv", "ceildiv", "mod"});
  int64_t number = c.random.pick({2, 2, 3, 4, 4, 6, 8});
  if (op == "+" || op == "-" || op == "*")
    number = c.random.pick({-2, -1, -1, 1, 2, 2, 3, 4, 8});
  Expression b{std::to_string(number), number, number};
  if (const Expression &leaf = c.random.pick(leaves); op == "+" || op == "-")
    b = c.random.oneIn(3) ? b : grow(c, leaves, depth - 1 - c.random.oneIn(2));
  else if (leaf.text.starts_with("s") && c.random.oneIn(2))
    b = leaf;
  std::string text = ("(" + a.text + " " + op + " " + b.text + ")").str();
  if (op == "mod")
    return {text, 0, std::max<int64_t>(b.high - 1, 0)};
  SmallVector<int64_t> ends;
  for (int64_t x : {a.low, a.high})
    for (int64_t y : {b.low, b.high})
      ends.push_back(op == "+"   ? x + y
                     : op == "-" ? x - y
                     : op == "*" ? x * y
                     : op == "floordiv"
                         ? llvm::divideFloorSigned(x, std::max<int64_t>(y, 1))
                         : llvm::divideCeilSigned(x, std::max<int64_t>(y, 1)));
  return {text, std::ranges::min(ends), std::ranges::max(ends)};
}

static void apply(Composer &c) {
  Inputs inputs(c);
  Expression result =
      grow(c, inputs.leaves, static_cast<int>(c.random.between(1, 3)));
  Term term = c.fresh(c.index);
  std::tie(term.low, term.high) =
      std::pair(std::clamp<int64_t>(result.low, -99, 99),
                std::clamp<int64_t>(result.high, -99, 99));
  term.role =
      llvm::all_of(inputs.dimensions,
                   [](const Term &input) { return input.role != Term::Plain; })
          ? Term::Dimension
          : Term::Plain;
  c.addMany(term, "affine.apply affine_map<$0 -> ($1)>$2",
            {inputs.formal(), result.text, inputs.actual(c)});
}

/// A few expressions, such as a bound or a minimum has.
static std::string several(Composer &c, const Inputs &inputs, int depth) {
  std::string text = grow(c, inputs.leaves, depth).text;
  for (int64_t left = c.random.between(1, 2); left--;)
    text += ", " + (c.random.oneIn(2) ? std::to_string(c.random.between(0, 6))
                                      : grow(c, inputs.leaves, depth).text);
  return text;
}

static void extremum(Composer &c) {
  Inputs inputs(c);
  c.add(c.index, "affine.$0 affine_map<$1 -> ($2)>$3",
        {c.choose({"min", "max"}), inputs.formal(),
         several(c, inputs, static_cast<int>(c.random.below(3))),
         inputs.actual(c)});
}

static std::string basis(Composer &c, size_t count) {
  SmallVector<std::string> sizes;
  for (count -= c.random.oneIn(3); sizes.size() < count;)
    sizes.push_back(c.random.oneIn(6) ? c.fill("$0", {c.get(c.index)})
                                      : c.staticOrNot(c.random.pick(
                                            {1, 2, 2, 3, 4, 4, 6, 8})));
  return llvm::join(sizes, ", ");
}

static void delinearize(Composer &c) {
  std::vector<Term> results;
  for (int64_t left = c.random.between(2, 3); left--;)
    results.push_back(c.fresh(c.index));
  c.addMany(results, "affine.delinearize_index $0 into ($1) : $r",
            {c.get(c.index), basis(c, results.size())});
}

static void linearize(Composer &c) {
  std::vector<Term> indices;
  size_t count = c.random.between(2, 3);
  // The latest values, in their order, are often those of a delinearization.
  for (const Term &term :
       ArrayRef(c.visible).take_back(c.random.below(count + 2)))
    if (term.type == c.index)
      indices.push_back(term);
  while (indices.size() < count)
    indices.insert(c.random.oneIn(2) ? indices.begin() : indices.end(),
                   c.get(c.index));
  c.add(c.index, "affine.linearize_index $0 [$1] by ($2) : index",
        {c.rarely(2, "disjoint"), indices, basis(c, indices.size())});
}

/// Subscripts that stay within `memref`, and follow the loops around them.
static std::string subscripts(Composer &c, const Term &memref) {
  std::vector<Expression> variables;
  for (const Term &term : c.visible)
    if (term.role == Term::Dimension && term.isInductionVariable)
      variables.push_back({term.name, term.low, std::max(term.low, term.high)});
  SmallVector<std::string> texts;
  for (auto [dimension, size] : llvm::enumerate(memref.shape)) {
    std::string &text =
        texts.emplace_back(std::to_string(c.random.below(size)));
    for (int attempt = 0;
         attempt < 4 && !variables.empty() && !c.random.oneIn(12); ++attempt) {
      std::vector<Expression> leaves = variables;
      if (c.random.oneIn(8))
        leaves.push_back({c.fill("symbol($0)", {c.argument(c.index)}), 0, 1});
      Expression chosen =
          c.random.oneIn(3) || leaves.size() > variables.size()
              ? grow(c, leaves, static_cast<int>(c.random.below(3)))
              : variables[(variables.size() * 3 - memref.shape.size() +
                           dimension) %
                          variables.size()];
      if (int64_t room = size - 1 - (chosen.high - chosen.low); room >= 0) {
        int64_t shift =
            chosen.low >= 0 && chosen.high < size && c.random.oneIn(2)
                ? 0
                : c.random.between(0, std::min<int64_t>(room, 2)) - chosen.low;
        text = chosen.text + " + " + std::to_string(shift);
        break;
      }
    }
  }
  return llvm::join(texts, ", ");
}

static Term load(Composer &c) {
  Term memref = pickArray(c);
  if (c.random.oneIn(16))
    return c.add(c.element, "memref.load $0[$1] : $t0",
                 {memref, c.indicesIn(memref.shape)});
  return c.add(c.element, "affine.load $0[$1] : $t0",
               {memref, subscripts(c, memref)});
}

static void assignment(Composer &c) {
  Term value = c.random.oneIn(5) ? c.get(c.element) : load(c),
       target = pickArray(c);
  if (!c.random.oneIn(4))
    value = combine(c, value, c.random.oneIn(2) ? load(c) : c.get(c.element));
  if (c.random.oneIn(16))
    c.addStatement("memref.store $0, $1[$2] : $t1",
                   {value, target, c.indicesIn(target.shape)});
  else
    c.addStatement("affine.store $0, $1[$2] : $t1",
                   {value, target, subscripts(c, target)});
}

static void loop(Composer &c);

static void loopBody(Composer &c) {
  if (c.depth < 3 && c.random.oneIn(c.depth + 1))
    return loop(c);
  if (c.random.oneIn(3))
    c.makeMoves(1);
  for (int64_t left = c.random.between(1, 2); left--;)
    assignment(c);
}

static void loop(Composer &c) {
  Term variable = c.fresh(c.index);
  variable.role = Term::Dimension;
  variable.isInductionVariable = true;
  variable.low = c.random.pick({0, 0, 0, 0, 0, 1, 2, -1});
  int64_t end = variable.low +
                (c.random.oneIn(12) ? c.random.between(-1, 0) : c.usualTrips()),
          step = c.random.pick({1, 1, 1, 1, 2, 3});
  variable.high = end - 1;
  std::string from = std::to_string(variable.low), to = std::to_string(end);
  if (c.random.oneIn(4)) {
    Inputs inputs(c);
    bool isUpper = !c.random.oneIn(3), isClamped = c.random.oneIn(2);
    std::string &bound = isUpper ? to : from;
    bound =
        c.fill("$0 affine_map<$1 -> ($2$3)>$4",
               {!isClamped ? ""
                : isUpper  ? "min"
                           : "max",
                inputs.formal(), grow(c, inputs.leaves, c.random.oneIn(2)).text,
                isClamped ? ", " + bound : "", inputs.actual(c)});
  }
  if (c.random.oneIn(10)) {
    c.addStatement("affine.parallel ($0) = ($1) to ($2) step ($3) {$4}",
                   {variable, variable.low, end, step,
                    c.block(variable, [&] { loopBody(c); })});
  } else if (c.random.oneIn(5)) {
    Term carried = c.fresh(c.element), initial = c.get(c.element);
    std::string body = c.block({variable, carried}, [&] {
      if (c.random.oneIn(2))
        loopBody(c);
      Term next = c.random.oneIn(6)
                      ? c.get(c.element)
                      : combine(c, carried,
                                c.random.oneIn(4) ? c.get(c.element) : load(c));
      c.addStatement("affine.yield $0 : $t0", {next});
    });
    c.add(c.element,
          "affine.for $0 = $1 to $2 step $3 iter_args($4 = $5) -> ($r) {$6}",
          {variable, from, to, step, carried, initial, body});
  } else {
    c.addStatement(
        "affine.for $0 = $1 to $2 step $3 {$4}",
        {variable, from, to, step, c.block(variable, [&] { loopBody(c); })});
  }
}

static void conditional(Composer &c) {
  Inputs inputs(c);
  auto constraint = [&] {
    return c.fill(
        "$0 - $1 $2 0",
        {grow(c, inputs.leaves, static_cast<int>(c.random.below(3))).text,
         c.random.below(4), c.random.oneIn(4) ? "==" : ">="});
  };
  auto branch = [&] {
    return c.block({},
                   [&] { c.random.oneIn(4) ? c.makeMoves(1) : assignment(c); });
  };
  c.addStatement(
      c.random.oneIn(2) ? "affine.if affine_set<$0 : ($1)>$2 {$3}"
                        : "affine.if affine_set<$0 : ($1)>$2 {$3} else {$4}",
      {inputs.formal(),
       c.random.oneIn(3) ? constraint() + ", " + constraint() : constraint(),
       inputs.actual(c), branch(), branch()});
}

ArrayRef<Move> affineIndexMoves() {
  static constexpr Move table[] = {apply,    apply,       apply,
                                   extremum, delinearize, linearize};
  return table;
}

ArrayRef<Move> affineLoopMoves() {
  static constexpr Move table[] = {loop, loop,        loop,      loop,
                                   loop, conditional, assignment};
  return table;
}

} // namespace mlirfuzz
