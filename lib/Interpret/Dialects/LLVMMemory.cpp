// The rules of the llvm dialect for memory.

#include "../Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace mlirfuzz {

/// LLVM packs the bits of a vector of odd elements, which our memory does not.
static bool hasOurLayout(Machine &machine, Type type) {
  bool isPacked = type.walk([](VectorType vector) {
                        unsigned width = widthOf(vector.getElementType());
                        return WalkResult(
                            success(width >= 8 && llvm::isPowerOf2_32(width)));
                      })
                      .wasInterrupted();
  return machine.supports(isInterpretable(type) &&
                              !isa<TensorType, BaseMemRefType>(type) &&
                              !isPacked,
                          "such a value in memory");
}

static Datum elementPointer(Machine &machine, LLVM::GEPOp op) {
  hasOurLayout(machine, op.getElemType());
  return machine.build(shapeOf(op.getType()), [&](Point lane) {
    auto inLane = [&](Value value) {
      const Datum &datum = machine.get(value);
      return datum.shape.empty() ? datum.cells[0] : machine.at(datum, lane);
    };
    Scalar address = inLane(op.getBase());
    Type type;
    for (auto given : op.getIndices()) {
      Scalar index = isa<Value>(given)
                         ? inLane(cast<Value>(given))
                         : Scalar{cast<IntegerAttr>(given).getValue()};
      address.state = std::max(address.state, index.state);
      if (auto structure = dyn_cast_if_present<LLVM::LLVMStructType>(type)) {
        address.bits += offsetOfMember(structure, index.bits.getZExtValue());
        type = structure.getBody()[index.bits.getZExtValue()];
        continue;
      }
      auto array = dyn_cast_if_present<LLVM::LLVMArrayType>(type);
      type = !type   ? op.getElemType()
             : array ? array.getElementType()
                     : getElementTypeOrSelf(type);
      address.bits += index.bits.sextOrTrunc(64) * sizeOf(type);
    }
    if (op.getNoWrapFlags() != LLVM::GEPNoWrapFlags::none &&
        !machine.memory.contains(address.bits.getSExtValue(), 0))
      machine.unsettled("an address beyond its buffer");
    return address;
  });
}

static Datum addressOfGlobal(Machine &machine, LLVM::AddressOfOp op) {
  auto global = machine.program.symbols.lookupNearestSymbolFrom<LLVM::GlobalOp>(
      op, op.getGlobalNameAttr());
  if (!machine.supports(global && global.getValueOrNull(), "such a global") ||
      !hasOurLayout(machine, global.getType()))
    return {};
  if (auto found = machine.globals.find(global); found != machine.globals.end())
    return found->second;
  int64_t address =
      machine.memory.allocate(sizeOf(global.getType()), Memory::Global);
  machine.memory.store(
      address, global.getType(),
      machine.constant(global.getValueOrNull(), global.getType()));
  if (global.getConstant())
    machine.memory.freeze(address);
  return machine.globals[global] = Scalar::ofIndex(address);
}

/// Where the lanes of a masked access lie.
enum class Lanes : uint8_t { InARow, Packed, Scattered };

/// Calls `visit` with the number and the address of each lane that is on.
static void forEachLane(Machine &machine, Lanes lanes, Value pointer,
                        Value mask, Type vector,
                        function_ref<void(size_t, int64_t)> visit) {
  if (!hasOurLayout(machine, vector))
    return;
  const Datum &addresses = machine.get(pointer);
  size_t count = 0;
  for (auto [lane, bit] : llvm::enumerate(machine.get(mask).cells))
    if (machine.truth(bit))
      visit(lane, lanes == Lanes::Scattered
                      ? machine.integer(addresses.cells[lane])
                      : static_cast<int64_t>(
                            machine.integer(addresses.cells[0]) +
                            (lanes == Lanes::Packed ? count++ : lane) *
                                sizeOf(getElementTypeOrSelf(vector))));
}

template <Lanes Where>
static Data loadLanes(Machine &machine, Operation *op) {
  Type type = op->getResult(0).getType();
  Datum result = op->getNumOperands() > 2
                     ? machine.get(op->getOperand(2))
                     : machine.filled(type, Scalar::poison);
  forEachLane(
      machine, Where, op->getOperand(0), op->getOperand(1), type,
      [&](size_t lane, int64_t address) {
        result.cells[lane] =
            machine.memory.load(address, getElementTypeOrSelf(type)).cells[0];
      });
  return {result};
}

template <Lanes Where>
static Data storeLanes(Machine &machine, Operation *op) {
  Value value = op->getOperand(0);
  forEachLane(machine, Where, op->getOperand(1), op->getOperand(2),
              value.getType(), [&](size_t lane, int64_t address) {
                machine.memory.store(address, getElementTypeOrSelf(value),
                                     machine.get(value).cells[lane]);
              });
  return {};
}

void addLLVMMemoryRules(Semantics &table) {
  table.addIgnored(
      {"llvm.mlir.global", "llvm.intr.prefetch", "llvm.intr.stackrestore"});
  table.add(elementPointer);
  table.add(addressOfGlobal);
  table.add([](Machine &, LLVM::StackSaveOp op) {
    return Scalar::unspecified(op.getType());
  });
  table.add([](Machine &machine, LLVM::AllocaOp op) {
    int64_t size =
        hasOurLayout(machine, op.getElemType()) ? sizeOf(op.getElemType()) : 0;
    return Scalar::ofIndex(machine.memory.allocate(
        countOf({machine.integer(op.getArraySize()), size}), Memory::Stack));
  });
  table.add([](Machine &machine, LLVM::LoadOp op) {
    int64_t address = machine.integer(op.getAddr());
    // vector.load may reach beyond its buffer, and so may what it becomes.
    if (isa<VectorType>(op.getType()) &&
        !machine.memory.contains(
            address, countOf(shapeOf(op.getType())) *
                         sizeOf(getElementTypeOrSelf(op.getType()))))
      machine.stop(Machine::Unspecified, "a vector is loaded out of bounds");
    return hasOurLayout(machine, op.getType())
               ? machine.memory.load(address, op.getType())
               : Datum();
  });
  table.add([](Machine &machine, LLVM::StoreOp op) {
    if (hasOurLayout(machine, op.getValue().getType()))
      machine.memory.store(machine.integer(op.getAddr()),
                           op.getValue().getType(), machine.get(op.getValue()));
  });
  for (StringRef name : {"llvm.intr.memcpy", "llvm.intr.memmove"})
    table.add(name, [](Machine &machine, Operation *op) {
      Shape operands = machine.integers(op->getOperands());
      machine.memory.copy(operands[0], operands[1], operands[2]);
      return Data();
    });
  table.add("llvm.intr.masked.load", loadLanes<Lanes::InARow>);
  table.add("llvm.intr.masked.expandload", loadLanes<Lanes::Packed>);
  table.add("llvm.intr.masked.gather", loadLanes<Lanes::Scattered>);
  table.add("llvm.intr.masked.store", storeLanes<Lanes::InARow>);
  table.add("llvm.intr.masked.compressstore", storeLanes<Lanes::Packed>);
  table.add("llvm.intr.masked.scatter", storeLanes<Lanes::Scattered>);
}

} // namespace mlirfuzz
