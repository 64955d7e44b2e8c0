// The rules of the vector dialect that read and write memrefs and tensors, and
// masks.

#include "../Rules.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include <set>

using namespace mlir;

namespace mlirfuzz {

const Datum *maskAround(Machine &machine, Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op->getParentOp());
  return mask ? &machine.get(mask.getMask()) : nullptr;
}

static bool isOn(Machine &machine, const Datum *mask, Point lane) {
  return !mask || machine.truth(machine.at(*mask, lane));
}

/// `start`, moved by `offsets` in its last dimensions.
static Shape moved(Point start, Point offsets) {
  Shape point(start);
  for (auto [index, offset] :
       llvm::zip(llvm::reverse(point), llvm::reverse(offsets)))
    index = static_cast<int64_t>(static_cast<uint64_t>(index) + offset);
  return point;
}

static bool isInside(Point point, Point sizes) {
  return llvm::all_of_zip(point, sizes, [](int64_t index, int64_t size) {
    return index >= 0 && index < size;
  });
}

/// Whether the lanes are elements of `source`, in its last dimensions.
static bool hasLanes(Machine &machine, Value source, size_t rank) {
  auto type = cast<ShapedType>(source.getType());
  return machine.supports(widthOf(type.getElementType()) &&
                              std::cmp_less_equal(rank, type.getRank()),
                          "such an access to memory");
}

Datum loadVector(Machine &machine, Value memref, Point point, VectorType type,
                 const Datum *mask, const Datum *passThrough) {
  if (getElementTypeOrSelf(memref) == type)
    return loadElement(machine, memref, point);
  if (!hasLanes(machine, memref, type.getRank()))
    return {};
  Shape sizes = machine.sizes(memref);
  return machine.build(shapeOf(type), [&](Point lane) {
    if (!isOn(machine, mask, lane))
      return machine.at(*passThrough, lane);
    if (mask || isInside(moved(point, lane), sizes))
      return machine.read(memref, moved(point, lane));
    machine.unsettled("a vector is loaded out of bounds");
    // Flattened accesses run on into the next row.
    View view = machine.view(memref);
    Type element = type.getElementType();
    int64_t position = view.positionOf(moved(point, lane)),
            address =
                view.aligned +
                (llvm::isInt<32>(position) ? position : -1) * sizeOf(element);
    return machine.memory.contains(address, sizeOf(element))
               ? machine.memory.load(address, element).cells[0]
               : Scalar::unspecified(element);
  });
}

void storeVector(Machine &machine, Value memref, Point point,
                 const Datum &value, const Datum *mask) {
  if (isa<VectorType>(getElementTypeOrSelf(memref)))
    return storeElement(machine, memref, point, value);
  if (hasLanes(machine, memref, value.shape.size()))
    forEachPoint(value.shape, [&](Point lane) {
      if (isOn(machine, mask, lane))
        storeElement(machine, memref, moved(point, lane),
                     machine.at(value, lane));
      return machine.step();
    });
}

namespace {
/// Where the lanes of a vector.transfer_read or vector.transfer_write lie.
class Transfer {
public:
  Transfer(Machine &machine, VectorTransferOpInterface op)
      : machine(machine), start(machine.integers(op.getIndices())),
        sizes(machine.sizes(op.getBase())),
        mask(op.getMask() ? &machine.get(op.getMask())
                          : maskAround(machine, op)),
        inBounds(op.getInBoundsValues()) {
    hasLanes(machine, op.getBase(), 0);
    machine.supports(getElementTypeOrSelf(op.getBase()) ==
                             op.getVectorType().getElementType() &&
                         !(op.getMask() && maskAround(machine, op)),
                     "such a transfer");
    for (AffineExpr result : op.getPermutationMap().getResults()) {
      auto dimension = dyn_cast<AffineDimExpr>(result);
      dimensions.push_back(
          dimension ? static_cast<int64_t>(dimension.getPosition()) : -1);
    }
    for (const auto &[dimension, index, size] : llvm::enumerate(start, sizes))
      if (index < 0 || !llvm::isInt<31>(index) ||
          (index >= size &&
           !llvm::is_contained(dimensions, static_cast<int64_t>(dimension))))
        machine.unsettled("a transfer that starts out of bounds");
  }

  /// None if the lane is masked off, or lies out of bounds.
  std::optional<Shape> locate(Point lane) {
    Shape point = start, inMask;
    bool isOutside = false;
    // The mask has the dimensions in the order of the source.
    for (auto [dimension, index] : llvm::enumerate(point))
      if (size_t place =
              llvm::find(dimensions, static_cast<int64_t>(dimension)) -
              dimensions.begin();
          place < lane.size()) {
        inMask.push_back(lane[place]);
        index = moved(index, lane[place])[0];
        isOutside |= index >= sizes[dimension] && !inBounds[place];
      }
    if (mask && inMask.empty())
      inMask.resize(mask->shape.size());
    if (!isOn(machine, mask, inMask) || isOutside)
      return std::nullopt;
    return point;
  }

private:
  Machine &machine;
  Shape start, sizes;
  const Datum *mask;
  SmallVector<bool> inBounds;
  /// For each dimension of the vector, that of the source; -1 for a broadcast.
  Shape dimensions;
};
} // namespace

/// Writes to a memref, or to the copy of a tensor that it gives.
static Data writeLanes(Machine &machine, Value target, const Datum &value,
                       function_ref<std::optional<Shape>(Point)> locate) {
  Data results;
  if (isa<TensorType>(target.getType()))
    results = machine.get(ValueRange(target));
  forEachPoint(value.shape, [&](Point lane) {
    if (std::optional<Shape> point =
            machine.step() ? locate(lane) : std::nullopt) {
      if (results.empty())
        storeElement(machine, target, *point, machine.at(value, lane));
      else
        machine.put(results[0], *point, machine.at(value, lane));
    }
    return machine.isRunning();
  });
  return results;
}

/// Where a lane of a gather or a scatter lies; none if it is masked off.
template <typename Op>
static std::optional<Shape> locateIndexed(Machine &machine, Op op, Point lane) {
  if (!isOn(machine, &machine.get(op.getMask()), lane) ||
      !isOn(machine, maskAround(machine, op), lane))
    return std::nullopt;
  const Scalar &offset = machine.at(machine.get(op.getIndices()), lane);
  if (offset.bits.isNegative())
    machine.unsettled("a negative offset");
  Shape point =
            moved(machine.integers(op.getOffsets()), machine.integer(offset)),
        sizes = machine.sizes(op.getBase());
  // The vectorizer and the lowerings let an offset run on into the next rows.
  if (point.size() > 1 && !isInside(point, sizes))
    machine.stop(Machine::Unspecified, "an offset beyond its row");
  return point;
}

static Data runMask(Machine &machine, vector::MaskOp op) {
  Operation *inner = op.getMaskableOp();
  if (!machine.supports(
          !inner || isa<VectorTransferOpInterface, vector::GatherOp,
                        vector::ReductionOp, vector::MultiDimReductionOp,
                        vector::ContractionOp, vector::OuterProductOp>(inner),
          "a mask around this op"))
    return {};
  Data results = machine.run(op.getMaskRegion());
  if (!op.getPassthru() || !machine.isRunning())
    return results;
  const Datum &mask = machine.get(op.getMask()),
              &others = machine.get(op.getPassthru());
  auto read = dyn_cast_if_present<vector::TransferReadOp>(inner);
  machine.supports(mask.shape == others.shape &&
                       (!read || read.getPermutationMap().isMinorIdentity()),
                   "such a pass-through value");
  return {machine.build(others.shape, [&](Point lane) {
    return machine.at(isOn(machine, &mask, lane) ? results[0] : others, lane);
  })};
}

void addVectorMemoryRules(Semantics &table) {
  table.addExits({"vector.yield"});
  table.add(runMask);
  table.add([](Machine &machine, vector::LoadOp op) {
    return loadVector(machine, op.getBase(), machine.integers(op.getIndices()),
                      op.getVectorType());
  });
  table.add([](Machine &machine, vector::StoreOp op) {
    storeVector(machine, op.getBase(), machine.integers(op.getIndices()),
                machine.get(op.getValueToStore()));
  });
  table.add([](Machine &machine, vector::MaskedLoadOp op) {
    return loadVector(machine, op.getBase(), machine.integers(op.getIndices()),
                      op.getVectorType(), &machine.get(op.getMask()),
                      &machine.get(op.getPassThru()));
  });
  table.add([](Machine &machine, vector::MaskedStoreOp op) {
    storeVector(machine, op.getBase(), machine.integers(op.getIndices()),
                machine.get(op.getValueToStore()), &machine.get(op.getMask()));
  });
  table.add([](Machine &machine, vector::TransferReadOp op) {
    Transfer transfer(machine, op);
    return machine.build(shapeOf(op.getVectorType()), [&](Point lane) {
      std::optional<Shape> point = transfer.locate(lane);
      return point ? machine.read(op.getBase(), *point)
                   : machine.scalar(op.getPadding());
    });
  });
  table.add([](Machine &machine, vector::TransferWriteOp op) {
    Transfer transfer(machine, op);
    return writeLanes(machine, op.getBase(), machine.get(op.getVector()),
                      [&](Point lane) { return transfer.locate(lane); });
  });
  table.add([](Machine &machine, vector::GatherOp op) {
    hasLanes(machine, op.getBase(), 1);
    return machine.build(shapeOf(op.getVectorType()), [&](Point lane) {
      std::optional<Shape> point = locateIndexed(machine, op, lane);
      return point ? machine.read(op.getBase(), *point)
                   : machine.at(machine.get(op.getPassThru()), lane);
    });
  });
  table.add([](Machine &machine, vector::ScatterOp op) {
    hasLanes(machine, op.getBase(), 1);
    std::set<Shape> written;
    return writeLanes(machine, op.getBase(), machine.get(op.getValueToStore()),
                      [&](Point lane) {
                        std::optional<Shape> point =
                            locateIndexed(machine, op, lane);
                        if (point && !written.insert(*point).second)
                          machine.unsettled("two lanes go to one element");
                        return point;
                      });
  });
  table.add([](Machine &machine, vector::ExpandLoadOp op) {
    hasLanes(machine, op.getBase(), 1);
    int64_t next = 0;
    return machine.build(shapeOf(op.getVectorType()), [&](Point lane) {
      return isOn(machine, &machine.get(op.getMask()), lane)
                 ? machine.read(
                       op.getBase(),
                       moved(machine.integers(op.getIndices()), next++))
                 : machine.at(machine.get(op.getPassThru()), lane);
    });
  });
  table.add([](Machine &machine, vector::CompressStoreOp op) {
    hasLanes(machine, op.getBase(), 1);
    int64_t next = 0;
    writeLanes(machine, op.getBase(), machine.get(op.getValueToStore()),
               [&](Point lane) {
                 return isOn(machine, &machine.get(op.getMask()), lane)
                            ? std::optional(moved(
                                  machine.integers(op.getIndices()), next++))
                            : std::nullopt;
               });
  });
  table.add([](Machine &machine, vector::TypeCastOp op) {
    MemRefType from = op.getMemRefType(), to = op.getResultMemRefType();
    machine.supports(countOf(from.getShape()) * sizeOf(from.getElementType()) ==
                         countOf(to.getShape()) * sizeOf(to.getElementType()),
                     "a cast that adds padding");
    View view = machine.view(op.getMemref());
    return View{view.allocated, view.aligned, 0, Shape(to.getShape()),
                stridesOf(to.getShape())}
        .datum();
  });
}

} // namespace mlirfuzz
