#include "mlirfuzz/Triage/Finding.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Extension.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Status) {
  static constexpr StringRef names[] = {"new",     "reported",     "duplicate",
                                        "ignored", "fixed",        "returned",
                                        "stale",   "not-checkable"};
  return names;
}

/// The target whose job `fault` is.
static StringRef targetFor(const Fault &fault, const Case &testCase) {
  if (fault.isWrongCode())
    return "wrong-code";
  Stage stage = fault.activity.stage;
  if (stage == Stage::Translate && testCase.pipeline.translation)
    return infoOf(*testCase.pipeline.translation).exporting.target;
  const FormatInfo &info = infoOf(testCase.format);
  if (info.isReadByOpt() &&
      (stage == Stage::Pass || stage == Stage::VerifyOutput))
    return "passes";
  return testCase.format == Format::Text && stage == Stage::Verify
             ? "verifier"
             : info.importing.target;
}

Finding Finding::from(const Fault &fault, const Case &testCase, Origin origin) {
  Finding finding;
  finding.id = finding.rank.group = fault.id();
  finding.fault = fault;
  finding.dialect = StringRef(fault.activity.op).split('.').first;
  finding.excerpt = sourceExcerpt(fault.blame.file, fault.blame.line);
  finding.isTestOnly = isTestPass(fault.activity.pass) ||
                       isTestIR(fault.activity.op) ||
                       StringRef(fault.blame.function).starts_with("test::") ||
                       StringRef(fault.blame.file).starts_with("mlir/test/");
  finding.origin = std::move(origin);
  if (finding.origin.target.empty())
    finding.origin.target = targetFor(fault, testCase);
  finding.origin.foundWith = finding.mark.checkedWith = mlirVersion();
  llvm::append_range(finding.origin.libraries, extraLibraries());
  if (fuzzesMain())
    finding.onMain = {OnMain::Live, "it was found there", mlirVersion().str()};
  finding.extension = testCase.extension();
  finding.original = CaseRecord::of(testCase);
  return finding;
}

const OddityInfo *Reduced::oddest() const {
  SmallVector<const OddityInfo *> infos = odditiesNamed(oddities);
  return infos.empty() ? nullptr : infos.front();
}

bool Finding::hasIllegalType() const {
  StringRef message = fault.failure.message;
  return fault.failure.kind == Kind::InvalidOutput &&
         fault.activity.stage == Stage::VerifyOutput &&
         (rejectedOperand(message) || rejectedResult(message));
}

bool Finding::needsExtension() const {
  return llvm::any_of(origin.libraries, isPrebuilt);
}

const ToolResult *Finding::stockResult() const {
  for (const ToolResult &result : llvm::reverse(tools))
    if (result.isStock())
      return &result;
  return nullptr;
}

const ToolResult *Finding::stockCrash() const {
  const ToolResult *result = stockResult();
  return result && result->crashes ? result : nullptr;
}

} // namespace mlirfuzz
