#include "mlirfuzz/Refine/Checker.h"

#include "mlirfuzz/Refine/Arguments.h"
#include "mlirfuzz/Support/Random.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace mlirfuzz {

namespace {
struct Budget {
  /// For one run of the reference.
  int64_t stepsOfRun;
  /// No further set is tried once all runs together have taken these.
  int64_t steps;
};
} // namespace

/// By effort.
static constexpr Budget kBudgets[] = {{4000, 1500}, {200000, 40000}};
/// A fuzzer tries this many sets at most, and a replay those first.
static constexpr unsigned kQuickSets = 12;

std::string Witness::str() const {
  FunctionOpInterface called = function;
  SmallVector<std::string> assignments;
  for (auto [index, value, type] :
       llvm::enumerate(arguments, called.getArgumentTypes()))
    assignments.push_back(
        llvm::formatv("%arg{0} = {1}", index, describe(value, type)));
  return "Function: @" + called.getName().str() + "\nArguments: " +
         (arguments.empty() ? "none" : llvm::join(assignments, ", ")) +
         "\nRight:\n" + right.str() + (wrong.empty() ? "" : "Wrong:\n" + wrong);
}

Checker::Checker(Operation *reference, StringRef source, Effort effort,
                 bool checksRanges)
    : reference(reference), source(source), effort(effort) {
  if (checksRanges)
    ranges.emplace(reference);
}

void Checker::forEachCall(
    function_ref<bool(FunctionOpInterface, const Data &)> visit) {
  firstStop = "it has no public function with a body";
  for (FunctionOpInterface function : entryPointsOf(reference.root)) {
    firstStop = "no rule for a type in its function's signature";
    if (!llvm::all_of(function.getArgumentTypes(), isObservable) ||
        !llvm::all_of(function.getResultTypes(), isObservable))
      continue;
    firstStop.clear();
    steps = 0;
    isUnknown = false;
    ArgumentSource sets(function);
    if (std::optional<Data> given = sets.read(source);
        given && !visit(function, *given))
      return;
    // Similar programs get different sets.
    uint64_t seed = 0;
    function.walk([&](Operation *op) {
      seed = seed * 31 + op->getName().getStringRef().size() +
             op->getNumOperands();
    });
    Random random(seed);
    SmallVector<unsigned> numbers = {static_cast<unsigned>(random.below(2))};
    while (numbers.size() < kQuickSets)
      numbers.push_back(random.below(ArgumentSource::kCount));
    if (effort == Thorough)
      llvm::append_range(numbers, llvm::seq(ArgumentSource::kCount));
    for (auto [tried, number] : llvm::enumerate(ArrayRef(numbers).take_front(
             function.getNumArguments() ? SIZE_MAX : 1))) {
      if (isUnknown ||
          (steps > kBudgets[effort].steps &&
           tried >= (effort == Quick ? 2 : kQuickSets)) ||
          steps > 3 * kBudgets[Thorough].stepsOfRun)
        break;
      std::optional<Data> arguments = sets.make(number);
      if (!arguments)
        firstStop = "its arguments are too large";
      else if (!visit(function, *arguments))
        return;
    }
  }
}

Behavior Checker::runReference(FunctionOpInterface function,
                               const Data &arguments, bool backwards) {
  Machine machine(reference, {/*isReference=*/true, backwards,
                              kBudgets[effort].stepsOfRun});
  auto watch = [&](Value value, const Datum &datum) {
    ranges->watch(value, datum);
  };
  if (ranges) {
    ranges->take();
    machine.watch = watch;
  }
  Behavior behavior = observe(machine, function, function, arguments);
  steps += behavior.steps;
  isUnknown |= behavior.state == Progress::Unknown;
  if (!behavior.hasReturned() && (firstStop.empty() || isUnknown))
    firstStop =
        (behavior.state == Progress::Undefined ? "undefined behavior in "
                                               : "") +
        behavior.whyStopped();
  return behavior;
}

Behavior Checker::runOther(Program &other, FunctionOpInterface original,
                           const Data &arguments, int64_t usualSteps) {
  auto function = other.symbols.lookupSymbolIn<FunctionOpInterface>(
      other.root, SymbolTable::getSymbolName(original));
  if (!function || function.isExternal())
    return {Progress::Unknown, "a function that a pass has taken away"};
  // Going backwards through parallel loops shows one that should not be
  // parallel.
  Machine machine(other, {/*isReference=*/false, /*backwards=*/true,
                          kBudgets[effort].stepsOfRun + 8 * usualSteps});
  auto isOwn = [&](StringRef name) {
    return SymbolTable::lookupSymbolIn(reference.root, name) != nullptr;
  };
  machine.isOwnFunction = isOwn;
  Behavior behavior = observe(machine, function, original, arguments);
  steps += behavior.steps;
  isUnknown |= behavior.state == Progress::Unknown;
  return behavior;
}

static size_t depthOf(Operation *op) {
  return op ? 1 + depthOf(op->getParentOp()) : 0;
}

/// Whether a pass has hoisted `op` out of a region, as the op's traits allow it
/// to.
static bool isSpeculated(Operation *op, Operation *reference) {
  if (!op || op->getNumRegions() ||
      !(isPure(op) || hasSingleEffect<MemoryEffects::Allocate>(op)))
    return false;
  return reference
      ->walk([&](Operation *old) {
        return WalkResult(failure(old->getName() == op->getName() &&
                                  old->getLoc() == op->getLoc() &&
                                  depthOf(old) > depthOf(op)));
      })
      .wasInterrupted();
}

std::optional<Witness> Checker::tryCall(Program &other,
                                        FunctionOpInterface function,
                                        const Data &arguments) {
  Behavior right = runReference(function, arguments);
  if (!right.hasReturned())
    return std::nullopt;
  std::optional<RangeCheck::Violation> violation =
      ranges ? ranges->take() : std::nullopt;
  Behavior given = runOther(other, function, arguments, right.steps);
  std::optional<Difference> difference = findDifference(right, given);
  if (!difference && violation)
    difference = {Harm::Range, violation->message};
  if (!difference) {
    agreements += given.hasReturned();
    if (!given.hasReturned())
      gap = "in the output, " + given.whyStopped();
    return std::nullopt;
  }
  // A reduction whose result depends on its order has no one right result.
  if (Behavior reversed = runReference(function, arguments, /*backwards=*/true);
      !reversed.hasReturned() || findDifference(right, reversed))
    return std::nullopt;
  StringRef dispute;
  if (right.hasHugeIndex)
    dispute = "it needs an index of more than 32 bits";
  else if (difference->harm == Harm::UndefinedBehavior &&
           isSpeculated(given.stoppedAt, reference.root))
    dispute = "the op that fails was hoisted, and is declared safe to hoist";
  return Witness{function,
                 arguments,
                 std::move(right),
                 given.str(),
                 *difference,
                 dispute,
                 violation ? violation->op : ""};
}

std::optional<Witness> Checker::search(Operation *other) {
  Program program(other);
  std::optional<Witness> best;
  auto rankOf = [](const Witness &witness) {
    return std::pair(!witness.dispute.empty(), witness.difference.harm);
  };
  forEachCall([&](FunctionOpInterface function, const Data &arguments) {
    if (std::optional<Witness> witness = tryCall(program, function, arguments);
        witness && (!best || rankOf(*witness) < rankOf(*best)))
      best = std::move(witness);
    return !best || rankOf(*best) != std::pair(false, Harm::Value);
  });
  if (gap.empty() && (!agreements || isUnknown))
    gap = firstStop.empty() ? "its result depends on the order of a reduction"
                            : firstStop;
  return best;
}

std::optional<bool> Checker::isWrong(Operation *other, const Witness &witness) {
  Program program(other);
  Behavior given = runOther(program, witness.function, witness.arguments,
                            witness.right.steps);
  if (given.state > Progress::Undefined)
    return std::nullopt;
  return findDifference(witness.right, given).has_value();
}

void Checker::simplify(Operation *other, Witness &witness) {
  Program program(other);
  for (auto [index, type] :
       llvm::enumerate(witness.function.getArgumentTypes())) {
    Type element = getElementTypeOrSelf(type);

    // All zeros, then 1, 2, 3 and so on.
    for (int64_t step = 0; step < (isa<ComplexType>(element) ? 1 : 2); ++step) {
      Data arguments = witness.arguments;
      for (auto [position, cell] : llvm::enumerate(arguments[index].cells))
        cell = Scalar::ofWhole(step * (position + 1), element);
      if (std::optional<Witness> simpler =
              tryCall(program, witness.function, arguments);
          simpler && simpler->difference.harm == witness.difference.harm &&
          simpler->dispute == witness.dispute &&
          simpler->opOutOfRange == witness.opOutOfRange) {
        witness = std::move(*simpler);
        break;
      }
    }
  }
}

std::optional<Witness> Checker::findDefinedCall() {
  std::optional<Witness> found;
  forEachCall([&](FunctionOpInterface function, const Data &arguments) {
    if (Behavior behavior = runReference(function, arguments);
        behavior.hasReturned())
      found = {function, arguments, std::move(behavior)};
    return !found;
  });
  gap = found ? "" : firstStop;
  return found;
}

} // namespace mlirfuzz
