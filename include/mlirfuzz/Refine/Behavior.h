// What a caller can see of a call, and whether one call refines another.

#ifndef MLIRFUZZ_REFINE_BEHAVIOR_H
#define MLIRFUZZ_REFINE_BEHAVIOR_H

#include "mlirfuzz/Interpret/Machine.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlirfuzz {

/// A result, or the final contents of a memref argument or of a public global.
struct Output {
  enum Place : uint8_t { Result, Argument, Global } place;
  size_t index;
  /// Such as "result 0".
  std::string name;
  mlir::Type type;
  Datum value;
};

struct Behavior {
  /// Running means that the call has returned.
  Progress::State state = Progress::Unknown;
  /// Why it has not, and at which op.
  std::string reason;
  mlir::Operation *stoppedAt = nullptr;
  std::vector<Output> outputs;
  /// Sorted: passes may reorder them.
  std::vector<std::string> effects;
  std::string printed;
  bool hasOpenEffects = false, hasHugeIndex = false;
  int64_t steps = 0;

  bool hasReturned() const { return state == Progress::Running; }
  /// The reason with its op, such as "arith.divsi: a division by zero".
  std::string whyStopped() const;
  /// A line for each output, or for why it has stopped.
  std::string str() const;
};

/// Calls `function` with `arguments` that are made for `original`: itself, or
/// what it was before a pass changed its types.
Behavior observe(Machine &machine, mlir::FunctionOpInterface function,
                 mlir::FunctionOpInterface original, const Data &arguments);

/// What a pass has done to a program, the worst first.
enum class Harm : uint8_t { Value, Poison, UndefinedBehavior, Range };
ArrayRef<StringRef> namesOf(Harm);

struct Difference {
  Harm harm;
  /// Such as "result 0 is 3, not 4".
  std::string message;
  /// Of the reference; none if the difference is not in one of its numbers.
  std::optional<size_t> output;
  size_t cell = 0;
};

/// How `other` does what the `reference`, which has returned, may not do.
std::optional<Difference> findDifference(const Behavior &reference,
                                         const Behavior &other);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REFINE_BEHAVIOR_H
