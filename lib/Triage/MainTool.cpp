#include "mlirfuzz/Triage/MainTool.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

namespace fs = llvm::sys::fs;

static constexpr StringRef kSkipVerifier =
    "-mlir-very-unsafe-disable-verifier-on-parsing";

Expected<std::optional<MainTool>> MainTool::find() {
  const char *given = getenv("MLIRFUZZ_MAIN_OPT");
  llvm::SmallString<128> tree;
  // The link may move on to a newer revision while this runs.
  if (given ? !*given
            : !fuzzesUpstream() || fs::real_path(cachePath("main"), tree))
    return std::nullopt;
  Expected<ExternalTool> tool =
      ExternalTool::open(given ? given : joinPath(tree, "bin/mlir-opt"));
  if (!tool && given)
    return createStringError("MLIRFUZZ_MAIN_OPT: " +
                             toString(tool.takeError()));
  if (!tool) {
    reportDamage(tool.takeError(), "no finding is tried on main. Delete " +
                                       tree + ", and fetch main again");
    return std::nullopt;
  }

  std::string revision;
  if (given) {
    fs::file_status status;
    std::ignore = fs::status(tool->program(), status);
    revision = llvm::formatv("{0}, built {1:%F %T}", tool->name(),
                             status.getLastModificationTime());
  } else if (Error error =
                 readFile(joinPath(tree, "revision.txt")).moveInto(revision)) {
    return error;
  }
  return MainTool(std::move(*tool), StringRef(revision).trim().str());
}

/// Whether the release build of the MLIR that it was found on shows the fault
/// in every run.
static bool showsWithoutAssertions(const Finding &finding) {
  const ToolResult *stock = finding.stockResult();
  if (!stock || finding.isFlaky())
    return false;
  return stock->verdict == Verdict::Crashes ||
         (stock->verdict == Verdict::Hangs &&
          finding.fault.failure.isExhaustion()) ||
         (stock->verdict == Verdict::Rejects &&
          !finding.fault.activity.oracle.empty());
}

/// A stock tool shows the fault of an oracle as an error.
static bool complainsOf(const Finding &finding, StringRef log) {
  SmallVector<std::string> wanted = {
      generalizeMessage(finding.fault.failure.message)};
  if (const ToolResult *stock = finding.stockResult();
      stock && stock->verdict == Verdict::Rejects)
    wanted.push_back(generalizeMessage(stock->detail));
  return llvm::any_of(llvm::split(log, '\n'), [&](StringRef line) {
    std::string said = generalizeMessage(
        line.contains("error: ") ? line.split("error: ").second : line);
    return !said.empty() && llvm::is_contained(wanted, said);
  });
}

std::optional<OnMain::State> MainTool::findEarlyStop(const Activity &activity,
                                                     const Case &testCase,
                                                     StringRef log) const {
  if (isAboutCommandLine(log) || isAboutUnknownOp(log))
    return OnMain::NoLongerParses;
  // A diagnostic is just what a reader should give for bad input.
  bool isImport = !infoOf(testCase.format).isReadByOpt();
  if (activity.stage <= Stage::Parse || isImport)
    return activity.hadValidInput() ? std::optional(OnMain::NoLongerParses)
                                    : std::nullopt;

  Pipeline before{{},
                  testCase.pipeline.flags & (Pipeline::AllowUnregistered |
                                             Pipeline::NoImplicitModule)};
  auto accepts = [&](ArrayRef<StringRef> more) {
    ToolCall call{ToolCall::Opt, before.arguments()};
    for (StringRef flag : more)
      call.arguments.emplace_back(flag);
    return tool.runCalls({call}, testCase).result.verdict == Verdict::Passes;
  };
  if (!accepts({kSkipVerifier, "-verify-each=0", "-mlir-print-op-generic"}))
    return OnMain::NoLongerParses;
  if (!activity.hadValidInput())
    return std::nullopt;
  // Reduction has dropped the passes that follow that of the fault.
  before.steps = testCase.pipeline.steps;
  if (activity.stage <= Stage::VerifyOutput && !before.steps.empty())
    before.steps.pop_back();
  return accepts({}) ? std::nullopt : std::optional(OnMain::Rejected);
}

OnMain MainTool::judgeAsItIs(const Finding &finding,
                             const Case &testCase) const {
  const Fault &fault = finding.fault;
  if (Error error = tool.checkHasPasses(testCase.pipeline))
    return {OnMain::NoLongerParses, toString(std::move(error))};
  ExternalTool::Run run = tool.run(testCase, fault.activity);
  // What a bad pointer does depends on where the heap happens to lie.
  for (int again = 0; again < 2 && finding.stockCrash() &&
                      run.result.verdict <= Verdict::Rejects;
       ++again)
    run = tool.run(testCase, fault.activity);

  const ToolResult &result = run.result;
  switch (result.verdict) {
  case Verdict::Crashes:
    return {OnMain::Live, "it crashes there: " + result.detail};
  case Verdict::Hangs:
    return {fault.failure.isExhaustion() ? OnMain::Live : OnMain::NotChecked,
            "it does not end there"};
  case Verdict::NotChecked:
  case Verdict::MakesWrongCode:
    return {OnMain::NotChecked, result.detail};
  case Verdict::Passes:
    break;
  case Verdict::Rejects:
    bool isOfOracle = !fault.activity.oracle.empty();
    std::optional<OnMain::State> stop =
        findEarlyStop(fault.activity, testCase, run.log);
    // An import cannot be stopped before its output is verified.
    bool hasComeAsFar = !stop || !infoOf(testCase.format).isReadByOpt();
    if (isOfOracle && hasComeAsFar && complainsOf(finding, run.log))
      return {OnMain::Live, "it gives the same error there"};
    if (stop)
      return {*stop, result.detail};
    if (isOfOracle)
      return {OnMain::NotChecked,
              "it gives another error there: " + result.detail};
  }

  bool isAssertion =
      llvm::is_contained({Kind::Assertion, Kind::Unreachable, Kind::FatalError},
                         fault.failure.kind);
  bool wouldShow =
      showsWithoutAssertions(finding) ||
      (isAssertion && tool.hasAssertions() && !finding.missedReplay);
  return {wouldShow ? OnMain::Fixed : OnMain::NeedsAssertions,
          result.verdict == Verdict::Passes
              ? "it runs to its end there"
              : "it fails cleanly there: " + result.detail};
}

OnMain MainTool::judgeAnyForm(const Finding &finding, const Case &testCase,
                              const ExternalTool &stock,
                              Replayer &replayer) const {
  auto judgeForm = [&](const Case &form) {
    return finding.fault.isWrongCode() ? judgeWrongCode(finding, form, replayer)
                                       : judgeAsItIs(finding, form);
  };
  OnMain first = judgeForm(testCase);
  // Rewriting a case takes away a fault of the parser.
  if (first.state != OnMain::NoLongerParses ||
      finding.fault.activity.stage <= Stage::Parse ||
      !infoOf(testCase.format).isReadByOpt())
    return first;

  // Generic syntax outlasts changes to an op's own. Bytecode also outlasts
  // those to its types and attributes.
  unsigned flags = testCase.pipeline.flags &
                   (Pipeline::AllowUnregistered | Pipeline::NoImplicitModule);
  for (auto [format, flag] : {std::pair(Format::Text, Pipeline::PrintGeneric),
                              {Format::Bytecode, Pipeline::EmitBytecode}}) {
    ToolCall call{
        ToolCall::Opt,
        Pipeline{{}, flags | flag | Pipeline::NoVerifyEach}.arguments()};
    call.arguments.emplace_back(kSkipVerifier);
    ExternalTool::Run rewritten =
        stock.runCalls({call}, testCase, ExternalTool::KeepOutput);
    if (rewritten.result.verdict != Verdict::Passes)
      continue;
    OnMain carried = judgeForm({format, testCase.pipeline, rewritten.output});
    // An op whose syntax has changed may also have gained an operand. Then the
    // verifier rejects it, which fixes nothing.
    bool isAccepted = finding.fault.activity.hadValidInput() &&
                      carried.state != OnMain::NoLongerParses &&
                      carried.state != OnMain::Rejected;
    if (!isAccepted && carried.state != OnMain::Live)
      continue;
    carried.detail += format == Format::Text
                          ? " (carried over in generic syntax)"
                          : " (carried over as bytecode)";
    return carried;
  }
  return first;
}

OnMain MainTool::judgeWrongCode(const Finding &finding, const Case &testCase,
                                Replayer &replayer) const {
  if (Error error = tool.checkHasPasses(testCase.pipeline))
    return {OnMain::NoLongerParses, toString(std::move(error))};
  ToolResult result = tool.checkResults(testCase, replayer);
  const ToolResult *stock = finding.stockResult();
  switch (result.verdict) {
  case Verdict::MakesWrongCode:
    return {OnMain::Live, "it makes wrong code there: " + result.detail};
  case Verdict::Passes:
    if (stock && stock->verdict == Verdict::MakesWrongCode)
      return {OnMain::Fixed, "results: " + result.detail};
    return {OnMain::NotChecked, "the output of a stock tool does not show it"};
  case Verdict::Rejects:
    return {findEarlyStop({Stage::Pass}, testCase, tool.run(testCase).log)
                .value_or(OnMain::Fixed),
            "it fails cleanly there: " + result.detail};
  default:
    return {OnMain::NotChecked, result.verdict == Verdict::NotChecked
                                    ? result.detail
                                    : result.summary()};
  }
}

OnMain MainTool::judge(const Finding &finding, const Case &reduced,
                       const std::optional<Case> &original,
                       const ExternalTool &stock, Replayer &replayer) const {

  OnMain verdict = judgeAnyForm(finding, reduced, stock, replayer);
  // A fix may cover the reduced case and miss the original.
  if (verdict.isGone() && original)
    if (OnMain other = judgeAnyForm(finding, *original, stock, replayer);
        other.state == OnMain::Live)
      verdict = {OnMain::Live, "only with the original case; " + other.detail};
  verdict.revision = revision;
  return verdict;
}

} // namespace mlirfuzz
