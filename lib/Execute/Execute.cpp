#include "mlirfuzz/Execute/Execute.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Fault/Probe.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

static Outcome applyOracles(const FinishedRun &run, Outcome outcome) {
  for (const Oracle &oracle : allOracles())
    if ((outcome.fault = oracle.check(run))) {
      const Failure &failure = outcome.fault->failure;
      outcome.fault->log =
          failure.name + ": " + failure.message + "\n" + outcome.fault->log;
      outcome.stage = outcome.fault->activity.stage;
      break;
    }
  return outcome;
}

/// Sets `root` to the valid input, or returns how the run ends without one.
static std::optional<Outcome> readInput(Workspace &workspace,
                                        const Case &testCase, OwnedOp &root) {
  const FormatInfo &info = infoOf(testCase.format);

  if (info.validatesFirst) {
    probe().stage = Stage::Validate;
    if (std::string flaw = info.validate(testCase.body); !flaw.empty())
      return Outcome{Stage::Parse, std::move(flaw)};
  }
  // After the validator, a crash is one on valid input.
  probe().stage = info.validatesFirst ? Stage::Translate : Stage::Parse;
  if (!(root = workspace.parse(testCase.body, testCase.format,
                               testCase.formatOptions())))
    return Outcome{probe().stage, workspace.takeError().message};
  probe().stage = info.validatesFirst ? Stage::VerifyOutput : Stage::Verify;
  if (succeeded(verify(*root)))
    return std::nullopt;
  Workspace::Diagnostic error = workspace.takeError();
  return applyOracles({workspace, testCase, *root, &error},
                      {Stage::Verify, error.message});
}

static std::string printOutput(Operation *root, const Pipeline &pipeline,
                               bool keep) {
  if (pipeline.has(Pipeline::EmitBytecode))
    return writeBytecode(root, bytecodeVersionIn(pipeline.outputOptions));
  OpPrintingFlags flags;
  flags.printGenericOpForm(pipeline.has(Pipeline::PrintGeneric))
      .enableDebugInfo(pipeline.has(Pipeline::PrintLocations))
      .assumeVerified(!pipeline.has(Pipeline::NoVerifyEach));
  applyOutputOptions(pipeline.outputOptions, flags);
  std::string text;
  llvm::raw_string_ostream os(text);
  root->print(keep ? os : llvm::nulls(), flags);
  return text;
}

static bool hasAttribute(Operation *root, StringRef name) {
  return !name.empty() && root->walk([&](Operation *op) {
                                return WalkResult(failure(
                                    op->getDiscardableAttr(name) != nullptr));
                              })
                              .wasInterrupted();
}

static Outcome translate(Workspace &workspace, const Case &testCase,
                         Operation *root) {
  probe() = {Stage::Translate};
  const FormatInfo &info = infoOf(*testCase.pipeline.translation);
  if (hasAttribute(root, info.unsafeAttribute))
    return {Stage::Setup, toString(refuseAttribute(info.unsafeAttribute))};
  if (!info.rootOp.empty() && root->getName().getStringRef() != info.rootOp)
    return {Stage::Translate, ("expected a '" + info.rootOp + "' op").str()};
  std::optional<Written> written = info.write(root, testCase.formatOptions());
  if (!written)
    return {Stage::Translate, workspace.takeError().message};
  Outcome outcome = applyOracles(
      {workspace, testCase, root, nullptr, nullptr, &*written}, {Stage::Done});
  outcome.output = std::move(written->bytes);
  return outcome;
}

static Outcome checkForeign(Workspace &workspace, const Case &testCase,
                            Operation *input, StringRef text) {
  // What goes wrong from here on is no fault of the case.
  probe() = {Stage::Oracle};
  probe().oracle = kWrongCodeOracle;
  Outcome outcome{Stage::Done};
  if (OwnedOp output = workspace.parse(text);
      output && succeeded(verify(*output)))
    outcome.fault = describeWrongCodeOracle().check(
        {workspace, testCase, *output, nullptr, nullptr, nullptr, input,
         Scrutiny::WithoutBisecting, &outcome.results, /*isForeign=*/true});
  else
    outcome.results = {.wasAsked = true,
                       .gap = "this build cannot read its output: " +
                              workspace.takeError().message};
  return outcome;
}

Outcome execute(Workspace &workspace, const Case &testCase,
                const ExecuteOptions &options) {
  probe() = {};
  const Pipeline &pipeline = testCase.pipeline;
  if (Error error = PassCatalog::get().check(pipeline))
    return {Stage::Setup, toString(std::move(error))};
  workspace.prepareFor(testCase);
  workspace.context().allowUnregisteredDialects(
      pipeline.has(Pipeline::AllowUnregistered));
  workspace.takeError();

  OwnedOp root;
  if (options.input)
    root = options.input->clone();
  else if (std::optional<Outcome> end = readInput(workspace, testCase, root))
    return std::move(*end);

  // mlir-opt checks its input. We also check the output of the passes.
  if (pipeline.has(Pipeline::VerifyRoundTrip) && !pipeline.steps.empty())
    if (Outcome outcome = applyOracles({workspace, testCase, *root}, {});
        outcome.fault)
      return outcome;
  OwnedOp input = options.scrutiny == Scrutiny::None ||
                          pipeline.steps.empty() || pipeline.translation
                      ? nullptr
                      : root->clone();
  if (options.foreignOutput)
    return checkForeign(workspace, testCase, *input, *options.foreignOutput);
  if (options.beforePasses)
    options.beforePasses(*root);
  if (!pipeline.steps.empty() && failed(workspace.runPasses(pipeline, *root))) {
    Workspace::Diagnostic error = workspace.takeError();
    // If no pass has started, the pipeline itself is at fault.
    if (error.isRefusal || probe().pass.empty())
      return {Stage::Setup, error.message};
    return applyOracles({workspace, testCase, *root, nullptr, &error},
                        {Stage::Pass, error.message, probe().pass.str()});
  }
  if (options.afterPasses)
    options.afterPasses(*root);

  std::string printed;
  if (options.print && !(pipeline.translation && testCase.soleTranslation())) {
    probe() = {Stage::Print};
    printed = printOutput(*root, pipeline, options.keepOutput);
    if (printed.empty() && pipeline.has(Pipeline::EmitBytecode))
      return {Stage::Print, workspace.takeError().message};
  }
  ResultCheck results;
  Outcome outcome =
      pipeline.translation
          ? translate(workspace, testCase, *root)
          : applyOracles(
                {workspace, testCase, *root, nullptr, nullptr, nullptr, *input,
                 options.scrutiny, &results},
                {Stage::Done, "", "", std::nullopt, std::move(printed)});
  outcome.results = std::move(results);
  if (!options.keepOutput)
    outcome.output.clear();
  if (outcome.stage == Stage::Done)
    probe() = {Stage::Done};
  return outcome;
}

} // namespace mlirfuzz
