// The moves of the scf and cf dialects.

#include "Composer.h"

using namespace mlir;

namespace mlirfuzz {

/// Values for a region to carry or to give.
static std::vector<Term> pickCarried(Composer &c, size_t most) {
  std::vector<Term> terms;
  Container data = c.theme.container == Container::MemRef && !c.random.oneIn(6)
                       ? c.theme.arithmetic
                       : c.theme.container;
  for (size_t left = c.random.between(1, static_cast<int64_t>(most)); left--;)
    terms.push_back(c.random.oneIn(4)
                        ? c.get(c.element)
                        : c.pick(data, 1 - (data == Container::Scalar)));
  return terms;
}

static std::vector<Term> freshLike(Composer &c, ArrayRef<Term> models) {
  std::vector<Term> terms;
  for (const Term &model : models)
    terms.push_back(c.fresh(model.type, model.shape));
  return terms;
}

static std::vector<Term> latestLike(Composer &c, ArrayRef<Term> models) {
  std::vector<Term> terms;
  for (const Term &model : models) {
    Term latest = c.latestLike(model);
    // A loop that only hands a value on shows nothing of how often it runs.
    bool updates =
        model.type.isIntOrIndexOrFloat() && latest.name != model.name
            ? c.random.oneIn(2)
            : !isa<MemRefType, ComplexType>(model.type) && c.random.oneIn(2);
    terms.push_back(
        updates
            ? combine(c, model,
                      latest.name == model.name ? c.get(model.type) : latest)
            : latest);
  }
  return terms;
}

static std::string assignments(Composer &c, ArrayRef<Term> names,
                               ArrayRef<Term> values) {
  std::string text;
  for (auto [name, value] : llvm::zip(names, values))
    text += c.fill(text.empty() ? "$0 = $1" : ", $0 = $1", {name, value});
  return text;
}

namespace {
struct Range {
  Range(Composer &c, Type type);
  Term variable, from, to, step;
};
} // namespace

Range::Range(Composer &c, Type type) : variable(c.fresh(type)) {
  variable.isInductionVariable = true;
  variable.low = c.random.pick({0, 0, 0, 0, 1, 2, -2});
  variable.high =
      variable.low +
      (c.random.oneIn(12) ? c.random.between(-2, 0) : c.usualTrips()) - 1;
  from = c.random.oneIn(8) ? c.get(type) : c.constant(variable.low, type);
  to = c.random.oneIn(3) ? c.random.oneIn(2) ? c.argument(type) : c.get(type)
                         : c.constant(variable.high + 1, type);
  step = c.random.oneIn(10)
             ? c.argument(type)
             : c.constant(c.random.pick({1, 1, 1, 2, 3, 4}), type);
  // Narrow counters come near their ends.
  if (!type.isIndex() && c.random.oneIn(3))
    *c.random.pick({&from, &to, &step}) = c.constant(type);
}

static Type counterType(Composer &c) {
  return c.theme.container == Container::Scalar && !c.isFloat() &&
                 !c.element.isInteger(1) && c.random.oneIn(2)
             ? c.element
             : c.index;
}

/// Makes the counter of a loop count.
static void useVariable(Composer &c, Term variable) {
  if (c.random.oneIn(3))
    variable = c.add(
        variable.type, "arith.$0 $1, $2 : $r",
        {c.random.pick({"addi", "muli"}), variable, c.get(variable.type)});
  if (variable.type.isIndex() && isa<IntegerType>(c.element))
    c.add(c.element, "arith.index_cast $0 : index to $r", {variable});
}

static void carryingLoop(Composer &c, const std::vector<Term> &initial) {
  Range range(c, counterType(c));
  std::vector<Term> carried = freshLike(c, initial), arguments = carried;
  arguments.insert(arguments.begin(), range.variable);
  std::string body = c.block(arguments, [&] {
    if (c.depth < 3 && c.random.oneIn(4)) {
      carryingLoop(c, carried);
      return c.addStatement(
          "scf.yield $0 : $t0",
          {ArrayRef(c.visible).take_back(carried.size()).vec()});
    }
    if (c.random.oneIn(2))
      useVariable(c, range.variable);
    c.makeMoves(c.random.below(4));
    c.addStatement("scf.yield $0 : $t0", {latestLike(c, carried)});
  });
  c.addMany(freshLike(c, initial),
            "scf.for $0 $1 = $2 to $3 step $4 iter_args($5) -> ($r) : $t1 {$6}",
            {c.rarely(range.step.type.isIndex() ? 20 : 4, "unsigned"),
             range.variable, range.from, range.to, range.step,
             assignments(c, carried, initial), body});
}

static void forLoop(Composer &c) { carryingLoop(c, pickCarried(c, 3)); }

static Term condition(Composer &c) {
  Type bit = c.builder.getI1Type();
  if (c.random.oneIn(2))
    return c.get(bit);
  Term a = c.get(c.isFloat() ? c.index : c.element);
  return c.add(
      bit, "arith.cmpi $0, $1, $2 : $t1",
      {c.random.pick({"eq", "ne", "slt", "ult", "sge"}), a, c.get(a.type)});
}

static std::string branch(Composer &c, ArrayRef<Term> models) {
  return c.block({}, [&] {
    c.makeMoves(c.random.below(3));
    std::vector<Term> values = latestLike(c, models);
    for (Term &value : values)
      if (c.random.oneIn(3))
        value = c.get(value.type);
    c.addStatement("scf.yield $0 : $t0", {values});
  });
}

static void ifElse(Composer &c) {
  std::vector<Term> models = pickCarried(c, 2);
  c.addMany(freshLike(c, models), "scf.if $0 -> ($r) {$1} else {$2}",
            {condition(c), branch(c, models), branch(c, models)});
}

static void indexSwitch(Composer &c) {
  std::vector<Term> models = pickCarried(c, 2);
  c.addMany(freshLike(c, models),
            "scf.index_switch $0 -> $r case $1 {$2} case $3 {$4} default {$5}",
            {c.get(c.index), c.random.between(-1, 1), branch(c, models),
             c.random.between(2, 3), branch(c, models), branch(c, models)});
}

static void whileLoop(Composer &c) {
  Range range(c, counterType(c));
  std::vector<Term> initial = pickCarried(c, 2), forwarded;
  initial.insert(initial.begin(), range.from);
  std::vector<Term> carried = freshLike(c, initial);
  std::string before = c.block(carried, [&] {
    Term goesOn = c.add(c.builder.getI1Type(), "arith.cmpi $0, $1, $2 : $t1",
                        {c.random.pick({"slt", "slt", "slt", "sle", "ult"}),
                         carried[0], range.to});
    forwarded = carried;
    if (c.random.oneIn(2)) {
      c.makeMoves(c.random.between(1, 2));
      for (int64_t left = c.random.between(1, 2); left--;)
        forwarded.push_back(c.latestLike(c.random.pick(carried)));
    }
    c.addStatement("scf.condition($0) $1 : $t1", {goesOn, forwarded});
  });
  std::vector<Term> received = freshLike(c, forwarded);
  std::string parameters, after = c.block(received, [&] {
    c.makeMoves(c.random.below(2));
    std::vector<Term> next =
        latestLike(c, ArrayRef(received).slice(1, initial.size() - 1));
    next.insert(next.begin(), c.add(range.step.type, "arith.addi $0, $1 : $r",
                                    {received[0], range.step}));
    c.addStatement("scf.yield $0 : $t0", {next});
  });
  for (const Term &term : received)
    parameters += c.fill(parameters.empty() ? "$0: $t0" : ", $0: $t0", {term});
  c.addMany(
      freshLike(c, forwarded),
      "scf.while ($0) : ($t1) -> ($r) {$2} do {\n^bb0($3):$4}",
      {assignments(c, carried, initial), initial, before, parameters, after});
}

/// Two ways that meet again, as blocks.
static void diamond(Composer &c) {
  Term model = pickCarried(c, 1)[0], joined = c.fresh(model.type, model.shape);
  auto way = [&] {
    return c.block({}, [&] {
      c.makeMoves(c.random.below(2));
      Term value = c.random.oneIn(3) ? c.get(model.type) : c.latestLike(model);
      if (c.random.oneIn(3))
        c.addStatement("cf.cond_br $0, ^join($1 : $t1), ^join($2 : $t2)",
                       {condition(c), value, c.get(model.type)});
      else
        c.addStatement("cf.br ^join($0 : $t0)", {value});
    });
  };
  std::string fork =
      c.random.oneIn(2) ? c.fill("cf.cond_br $0, ^left, ^right", {condition(c)})
                        : c.fill("cf.switch $0 : i32, [default: ^left, 1: "
                                 "^right, 2: ^join($1 : $t1)]",
                                 {c.get(c.builder.getI32Type()), model});
  c.addMany(c.fresh(model.type, model.shape),
            "scf.execute_region -> $r {\n$0\n^left:$1^right:$2^join($3: "
            "$r):\nscf.yield $3 : $r\n}",
            {fork, way(), way(), joined});
}

static void copyElement(Composer &c) {
  auto load = [&] {
    Term source = pickArray(c);
    return c.add(c.element, "memref.load $0[$1] : $t0",
                 {source, c.indicesIn(source.shape)});
  };
  Term value = c.random.oneIn(4) ? c.get(c.element) : load(),
       target = pickArray(c);
  if (c.random.oneIn(2))
    value = combine(c, value, c.random.oneIn(2) ? load() : c.get(c.element));
  c.addStatement("memref.store $0, $1[$2] : $t1",
                 {value, target, c.indicesIn(target.shape)});
}

static void arrayLoop(Composer &c) {
  Range range(c, c.index);
  c.addStatement("scf.for $0 = $1 to $2 step $3 {$4}",
                 {range.variable, range.from, range.to, range.step,
                  c.block(range.variable, [&] {
                    if (c.depth < 3 && c.random.oneIn(3))
                      return arrayLoop(c);
                    c.makeMoves(c.random.below(2));
                    copyElement(c);
                  })});
}

static void guarded(Composer &c) {
  c.addStatement("scf.if $0 {$1}", {condition(c), c.block({}, [&] {
                                      c.random.oneIn(2) ? c.makeMoves(1)
                                                        : copyElement(c);
                                    })});
}

/// Each iteration writes an element of its own.
static void parallelLoop(Composer &c) {
  Term target = pickArray(c);
  std::vector<Term> variables, from, to, steps;
  for (int64_t size : target.shape) {
    Term &variable = variables.emplace_back(c.fresh(c.index));
    variable.isInductionVariable = true;
    variable.low = std::min<int64_t>(c.random.pick({0, 0, 0, 1}), size - 1);
    variable.high = std::min(size, c.usualTrips() + 1) - 1;
    from.push_back(c.constant(variable.low));
    to.push_back(c.random.oneIn(5) ? c.get(c.index)
                                   : c.constant(variable.high + 1));
    steps.push_back(c.constant(c.random.pick({1, 1, 1, 2, 3})));
  }
  bool reduces = c.random.oneIn(4), isForall = !reduces && c.random.oneIn(3);
  std::string body = c.block(variables, [&] {
    Term source = pickArray(c);
    bool isAligned = source.name == target.name ||
                     (source.shape == target.shape && c.random.oneIn(2));
    Term value =
        c.add(c.element, "memref.load $0[$1] : $t0",
              {source, isAligned ? variables : c.indicesIn(source.shape)});
    c.addStatement("memref.store $0, $1[$2] : $t1",
                   {combine(c, value, c.get(c.element)), target, variables});
    Term a = c.fresh(c.element), b = c.fresh(c.element);
    if (reduces)
      c.addStatement("scf.reduce($0 : $t0) {\n^bb0($1: $t0, $2: $t0):$3}",
                     {value, a, b, c.block({a, b}, [&] {
                        c.addStatement("scf.reduce.return $0 : $t0",
                                       {combine(c, a, b)});
                      })});
  });
  if (reduces)
    c.add(c.element,
          "scf.parallel ($0) = ($1) to ($2) step ($3) init ($4) -> $r {$5}",
          {variables, from, to, steps, c.get(c.element), body});
  else
    c.addStatement(
        "scf.$0 ($1) = ($2) to ($3) step ($4) {$5}",
        {isForall ? "forall" : "parallel", variables, from, to, steps, body});
}

ArrayRef<Move> controlMoves() {
  static constexpr Move table[] = {forLoop, forLoop,   forLoop,     ifElse,
                                   ifElse,  whileLoop, indexSwitch, diamond};
  return table;
}

ArrayRef<Move> loopMoves() {
  static constexpr Move table[] = {arrayLoop,    arrayLoop, parallelLoop,
                                   parallelLoop, guarded,   copyElement};
  return table;
}

} // namespace mlirfuzz
