// The moves between vectors and tensors or memrefs.

#include "Composer.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;

namespace mlirfuzz {

namespace {
/// Where a vector lies in a tensor or a memref.
struct Transfer {
  Transfer(Composer &c, const Term &base, bool mayBroadcast);

  Term read(Composer &c, const Term &base) const;
  void write(Composer &c, const Term &vector, const Term &base) const;

  std::vector<Term> indices;
  Shape shape, maskShape;
  std::string attributes;
};
} // namespace

Transfer::Transfer(Composer &c, const Term &base, bool mayBroadcast) {
  Shape dimensions = c.randomOrder(base.rank()), room = base.shape;
  size_t rank =
      c.random.oneIn(2) ? base.rank() : c.random.between(1, base.rank());
  if (!c.random.oneIn(3))
    llvm::sort(dimensions);
  dimensions.erase(dimensions.begin(),
                   dimensions.end() - static_cast<int64_t>(rank));
  if (mayBroadcast && c.random.oneIn(5))
    dimensions.insert(
        dimensions.begin() + c.random.between(0, std::ssize(dimensions)), -1);
  SmallVector<StringRef> inBounds;
  std::map<int64_t, int64_t> sizes;
  bool isWhole = c.random.oneIn(3);
  for (int64_t dimension : dimensions) {
    bool staysInside = dimension < 0 || !c.random.oneIn(4);
    inBounds.push_back(staysInside ? "true" : "false");
    shape.push_back(dimension < 0 ? c.random.between(1, 3)
                    : isWhole
                        ? room[dimension]
                        : c.random.between(1, room[dimension] + !staysInside));
    if (dimension >= 0)
      room[dimension] -=
          (sizes[dimension] = shape.back()) * staysInside - staysInside;
  }
  indices = c.indicesIn(room);
  llvm::append_range(maskShape, llvm::make_second_range(sizes));
  attributes =
      c.fill("{in_bounds = [$0], permutation_map = $1}",
             {llvm::join(inBounds, ", "), mapTo(base.rank(), dimensions)});
}

Term Transfer::read(Composer &c, const Term &base) const {
  Type type = VectorType::get(shape, base.element());
  Term padding = c.get(base.element());
  if (!c.random.oneIn(3))
    return c.add(type, "vector.transfer_read $0[$1], $2 $3 : $t0, $r",
                 {base, indices, padding, attributes});
  return c.add(type,
               c.random.oneIn(2)
                   ? "vector.transfer_read $0[$1], $2, $4 $3 : $t0, $r"
                   : "vector.mask $4 { vector.transfer_read $0[$1], $2 $3 : "
                     "$t0, $r } : $t4 -> $r",
               {base, indices, padding, attributes, makeMask(c, maskShape)});
}

void Transfer::write(Composer &c, const Term &vector, const Term &base) const {
  std::vector<Term> results;
  if (isa<TensorType>(base.type))
    results.push_back(c.fresh(base.type, base.shape));
  if (!c.random.oneIn(3))
    c.addMany(results, "vector.transfer_write $0, $1[$2] $3 : $t0, $t1",
              {vector, base, indices, attributes});
  else
    c.addMany(results,
              c.random.oneIn(2)
                  ? "vector.transfer_write $0, $1[$2], $4 $3 : $t0, $t1"
                  : "vector.mask $4 { vector.transfer_write $0, $1[$2] $3 : "
                    "$t0, $t1 } : $t4 $5",
              {vector, base, indices, attributes, makeMask(c, maskShape),
               results.empty() ? "" : c.fill("-> $t0", {base})});
}

static Term pickBase(Composer &c) {
  return c.pick(c.theme.container, 1, /*mayBeDynamic=*/true);
}

static void read(Composer &c) {
  Term base = pickBase(c);
  Transfer(c, base, /*mayBroadcast=*/true).read(c, base);
}

static void write(Composer &c) {
  Term base = pickBase(c);
  Transfer transfer(c, base, /*mayBroadcast=*/false);
  transfer.write(c, c.get(VectorType::get(transfer.shape, base.element())),
                 base);
}

/// Reads and writes one place several times, as forwarding and hoisting look
/// for.
static void revisit(Composer &c) {
  Term base = pickBase(c);
  Transfer transfer(c, base, /*mayBroadcast=*/false);
  Type type = VectorType::get(transfer.shape, base.element());
  std::optional<Term> vector;
  for (int64_t left = c.random.between(2, 3); left--;) {
    Term target = c.random.oneIn(5) && base.type == base.withShape(base.shape)
                      ? c.get(base.type)
                      : c.latestLike(base);
    if (!vector && c.random.oneIn(2)) {
      vector = transfer.read(c, target);
    } else {
      transfer.write(c, vector ? c.latestLike(*vector) : c.get(type), target);
      vector.reset();
    }
    if (c.random.oneIn(4))
      c.makeMoves(1);
  }
}

static void loadOrStore(Composer &c) {
  Term base = c.pick(Container::MemRef, 1, /*mayBeDynamic=*/true);
  Shape room = base.shape;
  int64_t lanes = c.random.between(1, room.back());
  room.back() -= lanes - 1;
  Type type = VectorType::get(lanes, base.element());
  StringRef op = c.choose({"load", "store", "maskedload", "maskedstore",
                           "expandload", "compressstore"});
  std::vector<Term> operands;
  if (op.size() > 5)
    operands.push_back(makeMask(c, lanes));
  if (op != "load")
    operands.push_back(c.get(type));
  if (op == "load")
    c.add(type, "vector.load $0[$1] : $t0, $r", {base, c.indicesIn(room)});
  else if (op == "store")
    c.addStatement("vector.store $0, $1[$2] : $t1, $t0",
                   {operands, base, c.indicesIn(room)});
  else if (op.ends_with("load"))
    c.add(type, "vector.$0 $1[$2], $3 : $t1, $t3 into $r",
          {op, base, c.indicesIn(room), operands});
  else
    c.addStatement("vector.$0 $1[$2], $3 : $t1, $t3",
                   {op, base, c.indicesIn(room), operands});
}

static void gatherOrScatter(Composer &c) {
  Term base = pickBase(c);
  Shape room = base.shape;
  int64_t span = c.random.between(1, room.back());
  room.back() -= span - 1;
  Shape offsets = c.randomOrder(span);
  if (c.random.oneIn(2))
    llvm::sort(offsets);
  offsets.resize(c.random.between(1, span));
  int64_t lanes = std::ssize(offsets);
  Term places =
      c.add(VectorType::get(lanes, c.random.oneIn(2) ? c.index
                                                     : c.builder.getI32Type()),
            "arith.constant dense<[$0]> : $r", {offsets});
  std::vector<Term> operands = {makeMask(c, lanes),
                                c.get(VectorType::get(lanes, base.element()))};
  if (isa<TensorType>(base.type) || c.random.oneIn(2))
    c.add(operands[1].type,
          "vector.gather $0[$1][$2], $3 : $t0, $t2, $t3 into $r",
          {base, c.indicesIn(room), places, operands});
  else
    c.addStatement("vector.scatter $0[$1][$2], $3 : $t0, $t2, $t3",
                   {base, c.indicesIn(room), places, operands});
}

ArrayRef<Move> vectorMemoryMoves() {
  static constexpr Move table[] = {
      read, read, write, write, revisit, revisit, loadOrStore, gatherOrScatter};
  return table;
}

} // namespace mlirfuzz
