// The rules of the scf dialect.

#include "../Rules.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace mlirfuzz {

void checkLoopBounds(Machine &machine, Point bounds) {
  if (!llvm::all_of(bounds, llvm::isInt<31>))
    machine.unsettled("a huge bound of a loop");
}

void forEachIteration(Machine &machine, Point lower, Point upper, Point steps,
                      function_ref<void(Data, int64_t)> body) {
  Shape counts;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    checkLoopBounds(machine, {from, to, step});
    if (!machine.require(step > 0, "a step is not positive"))
      return;
    counts.push_back(
        from < to
            ? static_cast<int64_t>(std::min<uint64_t>(
                  (static_cast<uint64_t>(to) - from - 1) / step + 1, INT64_MAX))
            : 0);
  }
  int64_t count = countOf(counts);
  if (!machine.step(count))
    return;
  Memory::Parallel loop(machine.memory);
  for (int64_t done = 0; done < count && machine.isRunning(); ++done) {
    loop.iteration = machine.options.backwards ? count - 1 - done : done;
    Data variables;
    for (auto [index, from, step] :
         llvm::zip(pointAt(loop.iteration, counts), lower, steps))
      variables.emplace_back(Scalar::ofIndex(from + index * step));
    body(std::move(variables), loop.iteration);
  }
}

static Data runFor(Machine &machine, scf::ForOp op) {
  APInt at = machine.decide(machine.scalar(op.getLowerBound())),
        end = machine.decide(machine.scalar(op.getUpperBound())),
        step = machine.decide(machine.scalar(op.getStep()));
  bool isUnsigned = op.getUnsignedCmp(), wraps = false;
  if (step.isNegative() && isUnsigned)
    machine.unsettled("an unsigned step with its highest bit set");
  else
    machine.require(step.isStrictlyPositive(), "a step is not positive");
  if (op.getStep().getType().isIndex())
    checkLoopBounds(
        machine, {at.getSExtValue(), end.getSExtValue(), step.getSExtValue()});
  Data carried = machine.get(op.getInitArgs());
  while (machine.isRunning() && !wraps &&
         (isUnsigned ? at.ult(end) : at.slt(end))) {
    carried.insert(carried.begin(), Scalar{at});
    carried = machine.run(op.getRegion(), std::move(carried));
    at = isUnsigned ? at.uadd_ov(step, wraps) : at.sadd_ov(step, wraps);
  }
  if (wraps)
    machine.unsettled("an induction variable overflows");
  return carried;
}

static Data runWhile(Machine &machine, scf::WhileOp op) {
  for (Data carried = machine.get(op.getInits());;
       carried = machine.run(op.getAfter(), std::move(carried))) {
    carried = machine.run(op.getBefore(), std::move(carried));
    if (!machine.isRunning())
      return {};
    bool goesOn = machine.truth(carried[0].cells[0]);
    carried.erase(carried.begin());
    if (!goesOn)
      return carried;
  }
}

static Data runParallel(Machine &machine, scf::ParallelOp op) {
  std::map<int64_t, Data> terms;
  forEachIteration(
      machine, machine.integers(op.getLowerBound()),
      machine.integers(op.getUpperBound()), machine.integers(op.getStep()),
      [&](Data variables, int64_t iteration) {
        terms[iteration] = machine.run(op.getRegion(), std::move(variables));
      });
  // Only the reference tries another order, to see whether that matters.
  std::vector<Data> ordered(std::from_range, llvm::make_second_range(terms));
  if (machine.options.backwards && machine.options.isReference)
    std::ranges::reverse(ordered);
  llvm::SaveAndRestore anyOrder(machine.mayReorder, true);
  Data totals = machine.get(op.getInitVals());
  for (Data &values : ordered)
    for (auto [total, value, region] :
         llvm::zip(totals, values, op.getBody()->getTerminator()->getRegions()))
      if (machine.isRunning())
        total = machine.run(region, {total, value})[0];
  return totals;
}

static Data runForall(Machine &machine, scf::ForallOp op) {
  const Data initial = machine.get(op.getOutputs());
  Data results = initial, written;
  for (const Datum &output : initial)
    written.emplace_back(output.shape, Scalar::ofBool(false));
  auto body = [&](Data arguments, int64_t) {
    arguments.append(initial);
    machine.run(op.getRegion(), std::move(arguments));
    for (Operation &inner : op.getTerminator().getYieldingOps()) {
      auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(inner);
      if (!machine.supports(insert != nullptr,
                            "an op in scf.forall.in_parallel"))
        return;
      size_t index =
          cast<BlockArgument>(insert.getDest()).getArgNumber() - op.getRank();
      Slice slice = Slice::of(machine, insert, results[index].shape);
      slice.insert(machine, machine.get(insert.getSource()), results[index]);
      forEachPoint(slice.sizes, [&](Point point) {
        if (machine.at(written[index], slice.locate(point)).bits.isOne())
          machine.unsettled("parallel iterations race");
        machine.put(written[index], slice.locate(point), Scalar::ofBool(true));
        return machine.isRunning();
      });
    }
  };
  // In place, an iteration may see what another has written.
  for (BlockArgument shared : op.getRegionIterArgs())
    for (Operation *user : shared.getUsers()) {
      auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(user);
      if (!slice ||
          llvm::none_of(op.getCombiningOps(shared), [&](Operation *insert) {
            auto other = dyn_cast<OffsetSizeAndStrideOpInterface>(insert);
            return other &&
                   slice.isSameAs(other, std::equal_to<OpFoldResult>());
          }))
        machine.unsettled(
            "a shared output is read beyond the iteration's own slice");
    }
  forEachIteration(machine, machine.integers(op.getMixedLowerBound()),
                   machine.integers(op.getMixedUpperBound()),
                   machine.integers(op.getMixedStep()), body);
  return results;
}

void addSCFRules(Semantics &table) {
  table.addExits({"scf.yield", "scf.condition", "scf.reduce",
                  "scf.reduce.return", "scf.forall.in_parallel",
                  "tensor.parallel_insert_slice"});
  table.add(runFor);
  table.add(runWhile);
  table.add(runParallel);
  table.add(runForall);
  table.add([](Machine &machine, scf::ExecuteRegionOp op) {
    return machine.run(op.getRegion());
  });
  table.add([](Machine &machine, scf::IfOp op) {
    return machine.run(machine.truth(machine.scalar(op.getCondition()))
                           ? op.getThenRegion()
                           : op.getElseRegion());
  });
  table.add([](Machine &machine, scf::IndexSwitchOp op) {
    ArrayRef<int64_t> cases = op.getCases();
    const int64_t *found = llvm::find(cases, machine.integer(op.getArg()));
    return machine.run(found == cases.end()
                           ? op.getDefaultRegion()
                           : op.getCaseRegions()[found - cases.begin()]);
  });
}

} // namespace mlirfuzz
