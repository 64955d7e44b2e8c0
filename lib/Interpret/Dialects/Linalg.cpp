// The rules of the linalg dialect. One serves for all structured ops.

#include "../Rules.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

/// The sizes of the loops. All operands must agree on them.
static Shape loopSizes(Machine &machine, linalg::LinalgOp op,
                       ArrayRef<AffineMap> maps, ArrayRef<Shape> shapes) {
  Shape sizes(op.getNumLoops(), -1);
  for (auto [map, shape] : llvm::zip(maps, shapes))
    for (auto [result, size] : llvm::zip(map.getResults(), shape))
      if (auto loop = dyn_cast<AffineDimExpr>(result)) {
        int64_t &known = sizes[loop.getPosition()];
        machine.require(known < 0 || known == size, "the shapes differ");
        known = size;
      }
  machine.supports(!llvm::is_contained(sizes, -1),
                   "a loop whose size no operand gives");
  return sizes;
}

static Data runStructured(Machine &machine, linalg::LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<Shape> shapes;
  for (Value operand : op->getOperands())
    shapes.push_back(isa<TensorType, BaseMemRefType>(operand.getType())
                         ? machine.sizes(operand)
                         : Shape());
  if (!machine.supports(op.hasPureTensorSemantics() ||
                            op.hasPureBufferSemantics(),
                        "tensors and memrefs in one op"))
    return {};
  Shape sizes = loopSizes(machine, op, maps, shapes);
  Data results = op->getNumResults() ? machine.get(op.getDpsInits()) : Data();
  int64_t count = machine.isRunning() ? countOf(sizes) : 0;
  if (!machine.step(count))
    return {};
  if (op->getNumResults() &&
      !llvm::all_of(*op.getBlock(), [](Operation &inner) {
        return isMemoryEffectFree(&inner);
      }))
    machine.unsettled("effects in the body of a tensor op");

  SmallVector<utils::IteratorType> iterators = op.getIteratorTypesArray();
  for (auto [loop, iterator] : llvm::enumerate(iterators))
    for (AffineMap map : ArrayRef(maps).take_back(op.getNumDpsInits()))
      if (bool isParallel = iterator == utils::IteratorType::parallel;
          isParallel !=
          llvm::is_contained(map.getResults(),
                             getAffineDimExpr(loop, op.getContext())))
        machine.unsettled("an output does not follow the kinds of the loops");
  llvm::SaveAndRestore anyOrder(
      machine.mayReorder, machine.mayReorder || op.getNumReductionLoops());
  llvm::SaveAndRestore ownLoops(machine.loopIndices);
  Memory::Parallel parallel(machine.memory);
  size_t inputs = op.getNumDpsInputs(),
         arguments = op.getBlock()->getNumArguments();
  bool backwards = machine.options.backwards && machine.options.isReference;
  SmallVector<Shape> points(maps.size());
  for (int64_t done = 0; done < count && machine.isRunning(); ++done) {
    machine.loopIndices = pointAt(backwards ? count - 1 - done : done, sizes);
    parallel.iteration = 0;
    for (auto [index, size, iterator] :
         llvm::zip(machine.loopIndices, sizes, iterators))
      parallel.iteration =
          parallel.iteration * size +
          (iterator == utils::IteratorType::parallel ? index : 0);
    Data elements;
    for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
      Point point = points[index] =
          evaluate(machine, maps[index], machine.loopIndices);
      if (index >= arguments)
        continue;
      Type type = operand.getType();
      elements.push_back(
          isa<MemRefType>(type) ? loadElement(machine, operand, point)
          : !isa<TensorType>(type)
              ? machine.get(operand)
              : machine.at(index < inputs ? machine.get(operand)
                                          : results[index - inputs],
                           point));
    }
    Data yielded = machine.run(op->getRegion(0), std::move(elements));
    for (size_t index = 0; index < yielded.size() && machine.isRunning();
         ++index)
      if (results.empty())
        storeElement(machine, op->getOperand(inputs + index),
                     points[inputs + index], yielded[index]);
      else
        machine.put(results[index], points[inputs + index],
                    yielded[index].cells[0]);
  }
  return results;
}

namespace {
/// How linalg.pack and linalg.unpack cut a tensor into tiles.
struct Tiling {
  template <typename Op>
  Tiling(Machine &machine, Op op, Point plain, Point packed)
      : order(op.getOuterDimsPerm()), tiled(op.getInnerDimsPos()),
        tiles(plain.size(), 1) {
    if (!machine.supports(op->getNumResults() == 1, "packing a memref"))
      return;
    if (order.empty())
      order = llvm::to_vector<4>(llvm::seq<int64_t>(0, std::ssize(plain)));
    Shape given = machine.integers(op.getMixedTiles());
    machine.require(Point(given) == packed.take_back(given.size()) &&
                        !llvm::is_contained(given, 0),
                    "the tiles differ from the shape");
    for (auto [dimension, size] : llvm::zip(tiled, given))
      tiles[dimension] = size;
    for (auto [dimension, count] : llvm::zip(order, packed))
      if (machine.isRunning())
        machine.require(
            count == llvm::divideCeilSigned(plain[dimension], tiles[dimension]),
            "the tiles differ from the shape");
  }

  Shape unpack(Point packed) const {
    Shape plain(order.size());
    for (auto [dimension, index] : llvm::zip(order, packed))
      plain[dimension] = index * tiles[dimension];
    for (auto [dimension, index] :
         llvm::zip(tiled, packed.take_back(tiled.size())))
      plain[dimension] += index;
    return plain;
  }

  Shape pack(Point plain) const {
    Shape packed;
    for (int64_t dimension : order)
      packed.push_back(plain[dimension] / tiles[dimension]);
    for (int64_t dimension : tiled)
      packed.push_back(plain[dimension] % tiles[dimension]);
    return packed;
  }

  Shape order, tiled, tiles;
};
} // namespace

void addLinalgRules(Semantics &table) {
  table.addExits({"linalg.yield"});
  table.add(runStructured);
  table.add([](Machine &machine, linalg::IndexOp op) {
    return Scalar::ofIndex(machine.loopIndices[op.getDim()]);
  });
  table.add([](Machine &machine, linalg::PackOp op) {
    Shape plain = machine.sizes(op.getSource()),
          packed = machine.sizes(op.getDest());
    Tiling tiling(machine, op, plain, packed);
    return machine.build(packed, [&](Point point) {
      Shape origin = tiling.unpack(point);
      return op.getPaddingValue() &&
                     !llvm::all_of_zip(origin, plain, std::less<>())
                 ? machine.scalar(op.getPaddingValue())
                 : machine.read(op.getSource(), origin);
    });
  });
  table.add([](Machine &machine, linalg::UnPackOp op) {
    Shape plain = machine.sizes(op.getDest());
    Tiling tiling(machine, op, plain, machine.sizes(op.getSource()));
    return machine.build(plain, [&](Point point) {
      return machine.read(op.getSource(), tiling.pack(point));
    });
  });
}

} // namespace mlirfuzz
