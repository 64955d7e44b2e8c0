// A translation that reports success on a valid input gives a valid output.

#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

static constexpr llvm::StringLiteral kName = "invalid-translation";

/// The first line of `flaw` is the rule that is broken. The rest shows where.
static Fault faultOf(const Translation &translation, StringRef flaw) {
  Fault fault{{Kind::InvalidOutput, flaw, generalizeMessage(flaw)},
              {Stage::Translate, "", "", printable(opNamedIn(flaw)), false,
               kName.str()},
              {Culprit::Pass, ("--" + translation.flag).str()}};
  fault.identify("", "");
  fault.log = printable(flaw.split('\n').second.take_front(2000));
  return fault;
}

static std::optional<Fault> check(const FinishedRun &run) {
  const Case &testCase = run.testCase;
  if (run.written && !run.written->flaw.empty())
    return faultOf(infoOf(*testCase.pipeline.translation).exporting,
                   run.written->flaw);
  const FormatInfo &info = infoOf(testCase.format);
  if (!run.importError || !info.validate)
    return std::nullopt;
  probe().stage = Stage::Validate;
  if (!info.validatesFirst && !info.validate(testCase.body).empty())
    return std::nullopt;
  return faultOf(info.importing, run.importError->message);
}

Oracle describeInvalidTranslationOracle() {
  return {kName,
          "The input is valid, so the translation gives a valid output or "
          "fails with a diagnostic of its own.",
          check, [](const Case &testCase, StringRef) {
            return testCase.commandLine();
          }};
}

} // namespace mlirfuzz
