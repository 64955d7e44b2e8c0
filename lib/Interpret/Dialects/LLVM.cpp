// The rules of the llvm dialect for values, as far as the conversions into it
// need.

#include "../Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

static size_t countLeaves(Type type) {
  size_t count = 0;
  forEachLeaf(type, [&](Type, int64_t) { ++count; });
  return count;
}

/// The first cell of the member at `path`.
static size_t firstCellOf(Type type, Point path) {
  size_t first = 0;
  for (int64_t index : path)
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
      first += index * countLeaves(type = array.getElementType());
    } else {
      ArrayRef<Type> members = cast<LLVM::LLVMStructType>(type).getBody();
      for (Type earlier : members.take_front(index))
        first += countLeaves(earlier);
      type = members[index];
    }
  return first;
}

/// The lane of `vector` that `index` names; none if the result is poison.
static std::optional<size_t> laneOf(Machine &machine, Value vector,
                                    Value index) {
  const Scalar &lane = machine.scalar(index);
  if (lane.state == Scalar::Poison ||
      machine.decide(lane).uge(machine.get(vector).cells.size()))
    return std::nullopt;
  return lane.bits.getZExtValue();
}

/// The op of math called `model`, with an attribute that makes one input
/// poison.
static Scalar unlessPoison(const Lane &lane, StringRef model, StringRef flag,
                           bool isSpecial) {
  return isSpecial &&
                 lane.op->getAttrOfType<IntegerAttr>(flag).getValue().isOne()
             ? lane.poison()
             : Semantics::get().kernel(model).compute(lane);
}

static Scalar isInClass(const Lane &lane) {
  return Scalar::ofBool(lane.real(0).classify() &
                        cast<LLVM::IsFPClass>(lane.op).getBit());
}

static void addIntrinsics(Semantics &table) {
  for (StringRef name : {"acos", "asin", "atan",  "atan2", "ceil",  "copysign",
                         "cos",  "cosh", "ctpop", "exp",   "exp2",  "floor",
                         "fma",  "log",  "log10", "log2",  "round", "roundeven",
                         "sin",  "sinh", "sqrt",  "tan",   "tanh",  "trunc"})
    table.addAliases({{("llvm.intr." + name).str(), ("math." + name).str()}});
  table.addKernel("llvm.intr.abs", [](const Lane &lane) {
    return unlessPoison(lane, "math.absi", "is_int_min_poison",
                        lane.integer(0).isMinSignedValue());
  });
  table.addKernel("llvm.intr.ctlz", [](const Lane &lane) {
    return unlessPoison(lane, "math.ctlz", "is_zero_poison",
                        lane.integer(0).isZero());
  });
  table.addKernel("llvm.intr.cttz", [](const Lane &lane) {
    return unlessPoison(lane, "math.cttz", "is_zero_poison",
                        lane.integer(0).isZero());
  });
  table.addKernel("llvm.intr.is.fpclass", isInClass);
  table.add([](Machine &machine, LLVM::vscale op) {
    return machine.constant(Builder(op).getIndexAttr(kVScale), op.getType());
  });
  table.add([](Machine &machine, LLVM::UAddWithOverflowOp op) {
    Datum sums, carries;
    Type type = getElementTypeOrSelf(op->getOperand(0)),
         bit = Builder(op).getI1Type();
    for (auto [a, b] : llvm::zip(machine.get(op->getOperand(0)).cells,
                                 machine.get(op->getOperand(1)).cells)) {
      sums.cells.push_back(machine.compute("arith.addi", {a, b}, type));
      carries.cells.push_back(
          machine.compute(Semantics::get().kernel("arith.addui_extended"),
                          {machine, op, {a, b}, type, bit, {}, 1}));
    }
    sums.cells.append(carries.cells);
    return sums;
  });
  for (auto [name, kernel] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"add", "arith.addi"},
           {"mul", "arith.muli"},
           {"and", "arith.andi"},
           {"or", "arith.ori"},
           {"xor", "arith.xori"},
           {"smax", "arith.maxsi"},
           {"smin", "arith.minsi"},
           {"umax", "arith.maxui"},
           {"umin", "arith.minui"},
           {"fadd", "arith.addf"},
           {"fmul", "arith.mulf"},
           {"fmax", "arith.maxnumf"},
           {"fmin", "arith.minnumf"},
           {"fmaximum", "arith.maximumf"},
           {"fminimum", "arith.minimumf"}})
    table.add(("llvm.intr.vector.reduce." + name).str(),
              [kernel](Machine &machine, Operation *op) -> Data {
                SmallVector<Scalar> values;
                for (Value operand : op->getOperands())
                  values.append(machine.get(operand).cells);
                return {reduceAll(machine, kernel, values,
                                  op->getResult(0).getType())};
              });
}

void addLLVMRules(Semantics &table) {
  addIntrinsics(table);
  table.addIgnored({"llvm.func"});
  table.addExits({"llvm.return"});
  table.addAliases({{"llvm.add", "arith.addi"},
                    {"llvm.sub", "arith.subi"},
                    {"llvm.mul", "arith.muli"},
                    {"llvm.sdiv", "arith.divsi"},
                    {"llvm.udiv", "arith.divui"},
                    {"llvm.srem", "arith.remsi"},
                    {"llvm.urem", "arith.remui"},
                    {"llvm.and", "arith.andi"},
                    {"llvm.or", "arith.ori"},
                    {"llvm.xor", "arith.xori"},
                    {"llvm.shl", "arith.shli"},
                    {"llvm.lshr", "arith.shrui"},
                    {"llvm.ashr", "arith.shrsi"},
                    {"llvm.icmp", "arith.cmpi"},
                    {"llvm.fcmp", "arith.cmpf"},
                    {"llvm.fadd", "arith.addf"},
                    {"llvm.fsub", "arith.subf"},
                    {"llvm.fmul", "arith.mulf"},
                    {"llvm.fdiv", "arith.divf"},
                    {"llvm.frem", "arith.remf"},
                    {"llvm.fneg", "arith.negf"},
                    {"llvm.sext", "arith.extsi"},
                    {"llvm.zext", "arith.extui"},
                    {"llvm.trunc", "arith.trunci"},
                    {"llvm.fpext", "arith.extf"},
                    {"llvm.fptrunc", "arith.truncf"},
                    {"llvm.sitofp", "arith.sitofp"},
                    {"llvm.uitofp", "arith.uitofp"},
                    {"llvm.fptosi", "arith.fptosi"},
                    {"llvm.fptoui", "arith.fptoui"},
                    {"llvm.select", "arith.select"},
                    {"llvm.bitcast", "arith.bitcast"},
                    {"llvm.inttoptr", "arith.extui"},
                    {"llvm.ptrtoint", "arith.extui"},
                    {"llvm.addrspacecast", "arith.extui"},
                    {"llvm.intr.smax", "arith.maxsi"},
                    {"llvm.intr.smin", "arith.minsi"},
                    {"llvm.intr.umax", "arith.maxui"},
                    {"llvm.intr.umin", "arith.minui"},
                    {"llvm.intr.maximum", "arith.maximumf"},
                    {"llvm.intr.minimum", "arith.minimumf"},
                    {"llvm.intr.maxnum", "arith.maxnumf"},
                    {"llvm.intr.minnum", "arith.minnumf"},
                    {"llvm.intr.fabs", "math.absf"},
                    {"llvm.intr.pow", "math.powf"},
                    {"llvm.intr.powi", "math.fpowi"},
                    {"llvm.br", "cf.br"},
                    {"llvm.cond_br", "cf.cond_br"},
                    {"llvm.switch", "cf.switch"},
                    {"llvm.call", "func.call"},
                    {"llvm.unreachable", "ub.unreachable"},
                    {"llvm.mlir.poison", "ub.poison"},
                    {"llvm.intr.assume", "cf.assert"},
                    {"llvm.intr.fmuladd", "vector.fma"},
                    {"llvm.intr.stepvector", "vector.step"},
                    {"llvm.intr.vector.interleave2", "vector.interleave"}});
  table.add([](Machine &machine, LLVM::ConstantOp op) {
    return machine.constant(op.getValue(), op.getType());
  });
  table.add([](Machine &machine, LLVM::ZeroOp op) {
    return machine.filled(op.getType(), Scalar::zero);
  });
  table.add([](Machine &machine, LLVM::UndefOp op) {
    return machine.filled(op.getType(), Scalar::unspecified);
  });
  table.add([](Machine &machine, LLVM::FreezeOp op) {
    Datum value = machine.get(op.getVal());
    for (Scalar &cell : value.cells)
      cell.state = std::min(cell.state, Scalar::Unspecified);
    return value;
  });
  table.add([](Machine &machine, LLVM::ExtractValueOp op) {
    Datum member;
    member.shape = shapeOf(op.getType());
    member.cells.assign(
        ArrayRef(machine.get(op.getContainer()).cells)
            .slice(firstCellOf(op.getContainer().getType(), op.getPosition()),
                   countLeaves(op.getType())));
    return member;
  });
  table.add([](Machine &machine, LLVM::InsertValueOp op) {
    Datum whole = machine.get(op.getContainer());
    llvm::copy(machine.get(op.getValue()).cells,
               whole.cells.begin() +
                   firstCellOf(op.getType(), op.getPosition()));
    return whole;
  });
  table.add([](Machine &machine, LLVM::ExtractElementOp op) {
    std::optional<size_t> lane =
        laneOf(machine, op.getVector(), op.getPosition());
    return lane ? machine.get(op.getVector()).cells[*lane]
                : Scalar::poison(op.getType());
  });
  table.add([](Machine &machine, LLVM::InsertElementOp op) {
    std::optional<size_t> lane =
        laneOf(machine, op.getVector(), op.getPosition());
    if (!lane)
      return machine.filled(op.getType(), Scalar::poison);
    Datum whole = machine.get(op.getVector());
    whole.cells[*lane] = machine.scalar(op.getValue());
    return whole;
  });
  table.add([](Machine &machine, LLVM::ShuffleVectorOp op) {
    auto both = machine.get(op.getV1()).cells;
    both.append(machine.get(op.getV2()).cells);
    ArrayRef<int32_t> mask = op.getMask();
    return machine.build(shapeOf(op.getType()), [&](Point lane) {
      size_t source = mask[lane[0] % mask.size()];
      return source < both.size()
                 ? both[source]
                 : Scalar::poison(getElementTypeOrSelf(op.getType()));
    });
  });
}

} // namespace mlirfuzz
