// The moves that make memrefs, and other ways to reach them.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace mlirfuzz {

Term pickArray(Composer &c) {
  std::optional<Term> array =
      c.random.oneIn(6) ? std::nullopt : c.find([&](const Term &term) {
        return isa<MemRefType>(term.type) && term.element() == c.element &&
               !c.random.oneIn(4);
      });
  return array
             ? *array
             : c.argument(c.typeOf(Container::MemRef,
                                   c.random.oneIn(3) ? Shape{5, 6} : Shape{8}));
}

static void allocate(Composer &c) {
  Term model = pickArray(c);
  Term buffer =
      c.add(model.withShape(c.random.oneIn(4) ? Shape() : model.shape),
            c.random.oneIn(2) ? "memref.alloc() : $r" : "memref.alloca() : $r");
  if (buffer.shape.empty())
    c.addStatement(
        "$0.store $1, $2[] : $t2",
        {c.random.pick({"affine", "memref"}), c.get(c.element), buffer});
  else if (c.random.oneIn(2))
    c.addStatement("memref.copy $0, $1 : $t0 to $t1", {model, buffer});
  else if (buffer.rank() == 1)
    c.addStatement(
        "affine.for $0 = 0 to $1 {\naffine.store $2, $3[$0] : $t3\n}",
        {c.fresh(c.index), buffer.shape[0], c.get(c.element), buffer});
  else
    c.addStatement("linalg.fill ins($0 : $t0) outs($1 : $t1)",
                   {c.get(c.element), buffer});
}

static void global(Composer &c) {
  Type type = c.typeOf(Container::MemRef, {8});
  std::string name = c.fresh(type).name.substr(1);
  c.addTopLevel("memref.global @$0 : $1 = dense<$2>",
                {name, type, c.isFloat() ? "1.0" : "1"});
  for (int64_t left = c.random.between(1, 2); left--;)
    c.add(type, "memref.get_global @$0 : $r", {name});
}

/// Another name for some of the same memory.
static void alias(Composer &c) {
  Term array = pickArray(c);
  auto type = cast<MemRefType>(array.type);
  if (c.random.oneIn(3) && type.hasStaticShape())
    c.add(type, "arith.select $0, $1, $2 : $r",
          {c.get(c.builder.getI1Type()), array, c.get(type)});
  else if (array.rank() == 1 && array.shape[0] > 2 &&
           type.getLayout().isIdentity() && c.random.oneIn(2))
    c.add(MemRefType::get(array.shape[0] - 1, c.element,
                          StridedLayoutAttr::get(type.getContext(), 1, {1})),
          "memref.subview $0[1] [$1] [1] : $t0 to $r",
          {array, array.shape[0] - 1});
  else if (type.getLayout().isIdentity())
    c.addMany(
        c.fresh(array.withShape(Shape(array.rank(), ShapedType::kDynamic)),
                array.shape),
        "memref.cast $0 : $t0 to $r", {array});
}

/// A function that changes one element.
static void call(Composer &c) {
  Term array = pickArray(c);
  std::string name = c.fresh(c.index).name.substr(1);
  std::string place =
      llvm::join(SmallVector<StringRef>(array.rank(), "%at"), ", ");
  c.addTopLevel(
      "func.func private @$0(%array: $t1, %new: $2) -> $2 {\n%at = "
      "arith.constant $3 : index\n%old = memref.load %array[$4] : $t1\n"
      "memref.store %new, %array[$4] : $t1\nreturn %old : $2\n}",
      {name, array, c.element,
       array.shape.empty() ? 0
                           : c.random.below(std::min<int64_t>(
                                 3, std::ranges::min(array.shape))),
       place});
  c.add(c.element, "func.call @$0($1, $2) : ($t1, $t2) -> $r",
        {name, array, c.get(c.element)});
}

static void copy(Composer &c) {
  Term source = c.pick(Container::MemRef);
  Term target =
      c.find([&](const Term &term) {
         return isa<MemRefType>(term.type) && term.shape == source.shape &&
                term.element() == source.element() && term.name != source.name;
       }).value_or(Term());
  std::vector<Term> pair = {
      source,
      target.type ? target : c.argument(source.withShape(source.shape))};
  c.random.shuffle(pair);
  c.addStatement("memref.copy $0, $1 : $t0 to $t1", {pair[0], pair[1]});
}

static void atomicUpdate(Composer &c) {
  Term array = pickArray(c);
  if (!c.element.isIndex())
    c.add(c.element, "memref.atomic_rmw $0 $1, $2[$3] : ($r, $t2) -> $r",
          {c.isFloat() ? c.choose({"addf", "mulf", "maximumf", "minimumf",
                                   "maxnumf", "minnumf", "assign"})
                       : c.choose({"addi", "muli", "maxs", "minu", "andi",
                                   "ori", "assign"}),
           c.get(c.element), array, c.indicesIn(array.shape)});
}

ArrayRef<Move> bufferMoves() {
  static constexpr Move table[] = {allocate, allocate, global,      alias,
                                   call,     copy,     atomicUpdate};
  return table;
}

} // namespace mlirfuzz
