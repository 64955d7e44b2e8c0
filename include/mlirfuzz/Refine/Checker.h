// Looks for arguments on which a program does not refine the one that it was
// made of.

#ifndef MLIRFUZZ_REFINE_CHECKER_H
#define MLIRFUZZ_REFINE_CHECKER_H

#include "mlirfuzz/Refine/Behavior.h"
#include "mlirfuzz/Refine/Ranges.h"

namespace mlirfuzz {

/// Arguments that show a difference.
struct Witness {
  /// Of the reference.
  mlir::FunctionOpInterface function;
  Data arguments;
  Behavior right;
  /// What the other program does, as Behavior::str() has it.
  std::string wrong;
  Difference difference;
  /// Why maintainers may not call this a bug; empty if there is no such reason.
  StringRef dispute;
  /// The first op whose value was outside its inferred range; empty if none
  /// was.
  StringRef opOutOfRange;

  /// The function, the arguments and what it does, on several lines.
  std::string str() const;
};

class Checker {
public:
  /// A fuzzer tries a few of the sets of arguments that a replay does.
  enum Effort : uint8_t { Quick, Thorough };

  /// `source` is the text of `reference`, which may give arguments in a
  /// comment.
  Checker(mlir::Operation *reference, StringRef source, Effort effort,
          bool checksRanges);

  /// The witness that shows most.
  std::optional<Witness> search(mlir::Operation *other);
  /// Whether `other` is wrong on the witness's arguments; none if that is not
  /// known.
  std::optional<bool> isWrong(mlir::Operation *other, const Witness &witness);
  /// Sets as many of the arguments to 0 or 1 as leaves the harm the same.
  void simplify(mlir::Operation *other, Witness &witness);
  /// Arguments on which a function of the reference returns, with what it does.
  std::optional<Witness> findDefinedCall();

  /// On how many sets of arguments search() has seen both programs agree.
  int64_t agreements = 0;
  /// Why it could not compare them on a set on which the reference returns, or
  /// why there is no such set. Empty if neither has happened.
  std::string gap;

private:
  /// Calls `visit` with each call to try, while it gives true.
  void forEachCall(
      function_ref<bool(mlir::FunctionOpInterface, const Data &)> visit);
  Behavior runReference(mlir::FunctionOpInterface function,
                        const Data &arguments, bool backwards = false);
  Behavior runOther(Program &other, mlir::FunctionOpInterface original,
                    const Data &arguments, int64_t usualSteps);
  std::optional<Witness> tryCall(Program &other,
                                 mlir::FunctionOpInterface function,
                                 const Data &arguments);

  Program reference;
  StringRef source;
  Effort effort;
  std::optional<RangeCheck> ranges;
  int64_t steps = 0;
  /// Why the reference has not returned the first time that it did not.
  std::string firstStop;
  bool isUnknown = false;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_REFINE_CHECKER_H
