// A pass that reports success on valid IR leaves valid IR.

#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/Verifier.h"

namespace mlirfuzz {

static constexpr llvm::StringLiteral kName = "invalid-output";

static std::optional<Fault> check(const FinishedRun &run) {
  // The pass manager verifies only after a pass that reported success.
  if (!run.passError || !run.passError->isAfterPass ||
      probe().stage != Stage::VerifyOutput || succeeded(mlir::verify(run.root)))
    return std::nullopt;
  StringRef message = run.passError->message, op = opNamedIn(message);
  Fault fault{{Kind::InvalidOutput, message, generalizeMessage(message)},
              {Stage::VerifyOutput, probe().pass.str(), "", printable(op)},
              {Culprit::Pass, "-" + probe().pass.str()}};
  fault.activity.oracle = kName;
  fault.identify("", /*detail=*/StringRef(fault.activity.op).split('.').first);
  return fault;
}

Oracle describeInvalidOutputOracle() {
  return {kName,
          "The input verifies, so the pass makes valid IR or fails with a "
          "diagnostic.",
          check, [](const Case &testCase, StringRef) {
            return testCase.commandLine();
          }};
}

} // namespace mlirfuzz
