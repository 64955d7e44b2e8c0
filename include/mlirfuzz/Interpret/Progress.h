// How far a run of the interpreter has come, and why it has stopped.

#ifndef MLIRFUZZ_INTERPRET_PROGRESS_H
#define MLIRFUZZ_INTERPRET_PROGRESS_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace mlirfuzz {

struct RunOptions {
  /// The reference is the program before a pass. Its run works out all that the
  /// program may do, and stops where that is open. Any other run is one legal
  /// execution: it rounds as it likes, and reads rubbish from fresh memory.
  bool isReference = true;
  /// Whether to go through what has no order from the end.
  bool backwards = false;
  /// A step is an op, or an element that an op makes.
  int64_t maxSteps = 20000;
};

/// Once a run has stopped, the rule at work still goes on to its end, with
/// values that mean nothing.
class Progress {
public:
  enum State : uint8_t {
    Running,
    /// The program has undefined behavior.
    Undefined,
    /// What it does depends on something unspecified.
    Unspecified,
    /// It needs more steps or memory than it may have.
    TooLong,
    /// It has something that the interpreter does not know.
    Unknown
  };

  explicit Progress(const RunOptions &options) : options(options) {}

  bool isRunning() const { return state == Running; }
  /// The first reason counts.
  void stop(State newState, const Twine &why) {
    if (!isRunning())
      return;
    state = newState;
    reason = why.str();
    stoppedAt = current;
  }
  /// The behavior is undefined unless this `holds`, which it returns.
  bool require(bool holds, const char *otherwise) {
    if (!holds)
      stop(Undefined, otherwise);
    return holds && isRunning();
  }
  /// The interpreter has no rule unless this `holds`, which it returns.
  bool supports(bool holds, const char *otherwise) {
    if (!holds)
      stop(Unknown, otherwise);
    return holds && isRunning();
  }
  /// For what MLIR's definitions leave open: the reference stops, and other
  /// runs go on.
  void unsettled(const char *what) {
    if (options.isReference)
      stop(Unspecified, what);
  }
  /// Takes `count` steps, and returns whether the run goes on.
  bool step(int64_t count = 1) {
    if (count > options.maxSteps - steps)
      stop(TooLong, "too many steps");
    else
      steps += count;
    return isRunning();
  }

  const RunOptions options;
  State state = Running;
  std::string reason;
  int64_t steps = 0;
  /// The op that is running, and the one that was when the run stopped.
  mlir::Operation *current = nullptr, *stoppedAt = nullptr;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERPRET_PROGRESS_H
