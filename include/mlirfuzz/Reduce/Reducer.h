// Makes a case and its pipeline as small as they can be while they still fail.

#ifndef MLIRFUZZ_REDUCE_REDUCER_H
#define MLIRFUZZ_REDUCE_REDUCER_H

#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Triage/ExternalTool.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

struct Reduction;
class Reducing;

class Reducer {
public:
  using Test = function_ref<bool(const Case &)>;

  Reducer();

  /// Reduces for at most about `seconds`, keeping `test` true. With `byText`,
  /// tokens are removed too, whatever that does to the IR.
  Case reduce(Case testCase, Test test, bool byText, double seconds);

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

private:
  bool applyAll(const Reduction &reduction, Case &testCase, Test test,
                double deadline);

  Sandbox<Reducing> sandbox;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_REDUCE_REDUCER_H
