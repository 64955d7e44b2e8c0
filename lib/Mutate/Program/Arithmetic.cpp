// The moves that compute on integers, floats and complex numbers.

#include "Composer.h"

using namespace mlir;

namespace mlirfuzz {

static Term pickInteger(Composer &c) {
  return c.pickNumber([](Type type) { return type.isIntOrIndex(); },
                      c.builder.getI32Type());
}

static Term pickFloat(Composer &c) {
  return c.pickNumber(
      llvm::IsaPred<FloatType>,
      c.random.pick({c.builder.getF32Type(), c.builder.getF32Type(),
                     c.builder.getF64Type(), c.builder.getF16Type()}));
}

static Type someInteger(Composer &c) {
  return c.builder.getIntegerType(c.random.pick({1, 4, 8, 8, 16, 32, 32, 64}));
}

/// `term` and another of its type, in either order.
static std::vector<Term> pairWith(Composer &c, const Term &term) {
  std::vector<Term> pair = {term, c.get(term.type)};
  if (c.random.oneIn(4))
    std::swap(pair[0], pair[1]);
  return pair;
}

Term combine(Composer &c, const Term &a, const Term &b) {
  StringRef op =
      isa<FloatType>(a.element())
          ? c.choose({"addf", "addf", "mulf", "subf", "maximumf", "minnumf"})
          : c.choose(
                {"addi", "addi", "muli", "subi", "xori", "maxsi", "minui"});
  return c.add(a.type, "arith.$0 $1, $2 : $r", {op, a, b});
}

static void combineAny(Composer &c) {
  Term a = c.pickNumber([](Type type) { return type.isIntOrIndexOrFloat(); },
                        c.element);
  combine(c, a, c.get(a.type));
}

static void wrappingOp(Composer &c) {
  Term a = pickInteger(c);
  c.add(a.type, "arith.$0 $1 $2 : $r",
        {c.choose({"addi", "subi", "muli", "shli"}), pairWith(c, a),
         c.random.oneIn(2) ? ""
                           : c.random.pick({"overflow<nsw>", "overflow<nuw>",
                                            "overflow<nsw, nuw>"})});
}

static void bitOp(Composer &c) {
  Term a = pickInteger(c);
  c.add(a.type, "arith.$0 $1 : $r",
        {c.choose({"andi", "ori", "xori", "shrsi", "shrui"}), pairWith(c, a)});
}

static void division(Composer &c) {
  Term a = pickInteger(c);
  StringRef op = c.choose({"divsi", "divui", "ceildivsi", "ceildivui",
                           "floordivsi", "remsi", "remui"});
  c.add(
      a.type, "arith.$0 $1 $2 : $r",
      {op, pairWith(c, a), op.starts_with("div") ? c.rarely(6, "exact") : ""});
}

/// Gives a value a range that the analyses can know.
static void clamp(Composer &c) {
  Term a = pickInteger(c);
  for (int64_t left = c.random.between(1, 2); left--;)
    a = c.add(a.type, "arith.$0 $1, $2 : $r",
              {c.random.pick({"minsi", "maxsi", "minui", "maxui"}), a,
               c.random.oneIn(5) ? c.get(a.type) : c.constant(a.type)});
}

static void integerCast(Composer &c) {
  Term a = pickInteger(c);
  Type to = !a.element().isIndex() && c.random.oneIn(4) ? c.index
            : c.random.oneIn(3) && !c.element.isIndex() && !c.isFloat()
                ? c.element
                : someInteger(c);
  if (to == a.element())
    return;
  StringRef op = to.isIndex() || a.element().isIndex()
                     ? c.random.pick({"index_cast", "index_castui"})
                 : widthOf(to) < widthOf(a.element())
                     ? "trunci"
                     : c.random.pick({"extsi", "extui"});
  c.add(a.withElement(to), "arith.$0 $1 $2 : $t1 to $r",
        {op, a,
         op == "trunci"
             ? c.rarely(5, c.random.pick({"overflow<nsw>", "overflow<nuw>"}))
             : ""});
}

static void compareIntegers(Composer &c) {
  Term a = pickInteger(c);
  std::vector<Term> pair = pairWith(c, a);
  Term holds =
      c.add(a.withElement(c.builder.getI1Type()), "arith.cmpi $0, $1 : $t2",
            {c.choose({"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule",
                       "ugt", "uge"}),
             pair, a});
  if (c.random.oneIn(3))
    c.add(a.type, "arith.select $0, $1 : $t0, $r",
          {holds, c.random.oneIn(2) ? pair : pairWith(c, a)});
}

static void select(Composer &c) {
  Term a = c.pickNumber([](Type) { return true; }, c.element);
  Type bit = c.builder.getI1Type();
  c.add(a.type, "arith.select $0, $1 : $t0, $r",
        {c.get(c.random.oneIn(4) ? bit : a.withElement(bit)),
         c.random.oneIn(3) ? std::vector{c.constant(a.type), c.constant(a.type)}
                           : pairWith(c, a)});
}

static void extendedOp(Composer &c) {
  Term a = pickInteger(c);
  if (c.random.oneIn(3))
    c.addMany({c.fresh(a.type), c.fresh(a.withElement(c.builder.getI1Type()))},
              "arith.addui_extended $0 : $r", {pairWith(c, a)});
  else
    c.addMany(
        {c.fresh(a.type), c.fresh(a.type)}, "arith.$0 $1 : $t2",
        {c.choose({"mulsi_extended", "mului_extended"}), pairWith(c, a), a});
}

static void integerMath(Composer &c) {
  Term a = pickInteger(c);
  StringRef op = c.choose({"absi", "ctlz", "cttz", "ctpop", "ipowi"});
  c.add(a.type, "math.$0 $1 : $r",
        {op, op == "ipowi" ? pairWith(c, a) : std::vector{a}});
}

static void indexOp(Composer &c) {
  std::vector<Term> pair = pairWith(c, c.get(c.index));
  if (c.random.oneIn(5))
    c.add(c.builder.getI1Type(), "index.cmp $0($1)",
          {c.choose({"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule",
                     "ugt", "uge"}),
           pair});
  else
    c.add(c.index, "index.$0 $1",
          {c.choose({"add",      "sub",      "mul",       "divs", "divu",
                     "ceildivs", "ceildivu", "floordivs", "rems", "remu",
                     "maxs",     "maxu",     "mins",      "minu", "shl",
                     "shrs",     "shru",     "and",       "or",   "xor"}),
           pair});
}

static StringRef fastMath(Composer &c) {
  return c.rarely(10, c.random.pick({"fastmath<fast>", "fastmath<nnan>",
                                     "fastmath<nsz>", "fastmath<contract>"}));
}

static void floatOp(Composer &c) {
  Term a = pickFloat(c);
  c.add(a.type, "arith.$0 $1 $2 : $r",
        {c.choose({"addf", "subf", "mulf", "divf", "remf", "maximumf",
                   "minimumf", "maxnumf", "minnumf"}),
         pairWith(c, a), fastMath(c)});
}

static void exactFunction(Composer &c) {
  Term a = pickFloat(c);
  c.add(a.type, "$0 $1 : $r",
        {c.choose({"arith.negf", "math.absf", "math.ceil", "math.floor",
                   "math.round", "math.roundeven", "math.trunc", "math.sqrt"}),
         a});
}

static void roundedFunction(Composer &c) {
  Term a = pickFloat(c);
  c.add(a.type, "math.$0 $1 : $r",
        {c.choose({"acos",  "acosh", "asin", "asinh", "atan",  "atanh",
                   "cbrt",  "cos",   "cosh", "erf",   "erfc",  "exp",
                   "exp2",  "expm1", "log",  "log10", "log1p", "log2",
                   "rsqrt", "sin",   "sinh", "tan",   "tanh"}),
         a});
}

static void functionOfSeveral(Composer &c) {
  Term a = pickFloat(c);
  StringRef op =
      c.choose({"powf", "atan2", "copysign", "fpowi", "fma", "clampf"});
  if (op == "fpowi")
    c.add(a.type, "math.fpowi $0, $1 : $t0, $t1",
          {a, c.get(a.withElement(someInteger(c)))});
  else
    c.add(a.type,
          op == "fma"      ? "math.fma $1, $2 : $r"
          : op == "clampf" ? "math.clampf $2 to [$1] : $r"
                           : "math.$0 $1 : $r",
          {op, pairWith(c, a), c.get(a.type)});
}

static void floatCast(Composer &c) {
  Term a = pickFloat(c);
  Type to = c.random.pick({c.builder.getF16Type(), c.builder.getBF16Type(),
                           c.builder.getF32Type(), c.builder.getF64Type()});
  if (widthOf(to) != widthOf(a.element()))
    c.add(a.withElement(to), "arith.$0 $1 : $t1 to $r",
          {widthOf(to) < widthOf(a.element()) ? "truncf" : "extf", a});
}

static void floatToInteger(Composer &c) {
  Term a = pickFloat(c);
  StringRef op = c.choose({"fptosi", "fptoui", "bitcast"});
  c.add(a.withElement(op == "bitcast"
                          ? c.builder.getIntegerType(widthOf(a.element()))
                          : someInteger(c)),
        "arith.$0 $1 : $t1 to $r", {op, a});
}

static void integerToFloat(Composer &c) {
  Term a = c.pickNumber(llvm::IsaPred<IntegerType>, someInteger(c));
  c.add(a.withElement(
            c.random.pick({c.builder.getF16Type(), c.builder.getF32Type(),
                           c.builder.getF64Type()})),
        "arith.$0 $1 : $t1 to $r", {c.choose({"sitofp", "uitofp"}), a});
}

static void compareFloats(Composer &c) {
  Term a = pickFloat(c);
  Type bit = a.withElement(c.builder.getI1Type());
  if (c.random.oneIn(6))
    c.add(bit, "math.$0 $1 : $t1",
          {c.choose({"isfinite", "isinf", "isnan", "isnormal"}), a});
  else
    c.add(bit, "arith.cmpf $0, $1 : $t2",
          {c.choose({"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq",
                     "ugt", "uge", "ult", "ule", "une", "uno"}),
           pairWith(c, a), a});
}

static Term pickComplex(Composer &c) {
  return c.pickNumber(llvm::IsaPred<ComplexType>,
                      ComplexType::get(c.random.pick(
                          {c.builder.getF32Type(), c.builder.getF64Type()})));
}

static void complexSum(Composer &c) {
  Term a = pickComplex(c);
  c.add(a.type, "complex.$0 $1 : $r",
        {c.random.pick({"add", "sub"}), pairWith(c, a)});
}

static void complexProduct(Composer &c) {
  Term a = pickComplex(c);
  StringRef op = c.choose({"mul", "div", "pow", "eq", "neq"});
  c.add(op.ends_with("eq") ? c.builder.getI1Type() : a.type,
        "complex.$0 $1 : $t2", {op, pairWith(c, a), a});
}

static void complexFunction(Composer &c) {
  Term a = pickComplex(c);
  c.add(a.type, "complex.$0 $1 : $r",
        {c.choose({"neg", "conj", "exp", "log", "cos", "expm1", "log1p",
                   "rsqrt", "sign", "sin", "sqrt", "tan", "tanh"}),
         a});
}

static void complexParts(Composer &c) {
  Term a = pickComplex(c);
  Term part =
      c.add(cast<ComplexType>(a.type).getElementType(), "complex.$0 $1 : $t1",
            {c.choose({"re", "im", "abs", "angle"}), a});
  if (c.random.oneIn(2))
    c.add(a.type, "complex.create $0 : $r", {pairWith(c, part)});
}

ArrayRef<Move> integerMoves() {
  static constexpr Move table[] = {wrappingOp,  wrappingOp,      bitOp,
                                   division,    clamp,           integerCast,
                                   integerCast, compareIntegers, select,
                                   extendedOp,  integerMath,     indexOp};
  return table;
}

ArrayRef<Move> floatMoves() {
  static constexpr Move table[] = {
      floatOp,           floatOp,    exactFunction,  roundedFunction,
      functionOfSeveral, floatCast,  floatToInteger, integerToFloat,
      compareFloats,     integerCast};
  return table;
}

ArrayRef<Move> complexMoves() {
  static constexpr Move table[] = {complexSum, complexProduct, complexFunction,
                                   complexParts};
  return table;
}

ArrayRef<Move> simpleMoves() {
  static constexpr Move table[] = {combineAny, combineAny, select, integerCast,
                                   compareIntegers};
  return table;
}

} // namespace mlirfuzz
