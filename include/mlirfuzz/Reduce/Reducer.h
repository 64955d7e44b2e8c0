// Makes a case and its pipeline as small as they can be while they still fail.

#ifndef MLIRFUZZ_REDUCE_REDUCER_H
#define MLIRFUZZ_REDUCE_REDUCER_H

#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Triage/ExternalTool.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

struct Attempt;
struct Plainer;
struct Reduction;
class Reducing;

class Reducer {
public:
  using Test = function_ref<bool(const Case &)>;

  Reducer();

  enum class Input : uint8_t {
    /// Tokens are removed too, whatever that does to the IR.
    Text,
    InvalidIR,
    ValidIR
  };

  /// Reduces for at most about `seconds`, keeping `test` true. The case gains
  /// no oddity that would count against it.
  Case reduce(Case testCase, Test test, Input input, double seconds);

  /// Reduces a case that has `fault`. The result has the same signature in a
  /// fresh process, or is the case itself. `fault` becomes that of the result.
  /// If given, `alsoHolds` is asked about each smaller case that has the fault.
  Case reduce(const Case &testCase, Fault &fault, Replayer &replayer,
              Test alsoHolds = {});

  /// Reduces a case that crashes `tool`, keeping the place of the crash.
  Case reduce(const Case &testCase, const ExternalTool &tool);

  struct Contents {
    /// The name of each op, the module included; none if it does not parse.
    std::vector<std::string> ops;
    /// How an op differs from what ODS declares; empty if none does.
    std::string definitionMismatch;

    void fields(this auto &self, auto visit) {
      visit("ops", self.ops);
      visit("definition_mismatch", self.definitionMismatch);
    }
  };
  Contents contentsOf(const Case &testCase);

  /// The names of the oddities that `fault` needs in `testCase`, which is
  /// reduced.
  std::vector<std::string> findOddities(const Case &testCase,
                                        const Fault &fault, Replayer &replayer);

  /// For a bad pointer in a translation: the op of `testCase` whose result
  /// cannot even be returned. Empty if there is none.
  std::string findBrokenProducer(const Case &testCase, const Fault &fault,
                                 Replayer &replayer);

  /// If a driver does not end, blames the rewrite that keeps it going.
  void blameEndlessRewrite(const Case &testCase, Fault &fault);

private:
  /// None if the reduction crashes.
  std::optional<Attempt> attempt(const Reduction &reduction,
                                 const Case &testCase, size_t begin = 0,
                                 size_t end = 0);
  bool has(const Plainer &plainer, const Case &testCase);
  bool applyAll(const Reduction &reduction, Case &testCase, Test test,
                double deadline);

  Sandbox<Reducing> sandbox;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_REDUCE_REDUCER_H
