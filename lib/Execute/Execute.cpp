#include "mlirfuzz/Execute/Execute.h"

#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Fault/Probe.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

static OwnedOp readInput(Workspace &workspace, const Case &testCase,
                         bool useCache) {
  bool implicitModule = !testCase.pipeline.has(Pipeline::NoImplicitModule);
  if (useCache && implicitModule) {
    probe().stage = Stage::Verify;
    ModuleOp module = workspace.load(testCase.body);
    return module ? module->clone() : nullptr;
  }
  probe().stage = Stage::Parse;
  OwnedOp root =
      workspace.parse(testCase.body, testCase.format, implicitModule);
  if (!root)
    return nullptr;
  probe().stage = Stage::Verify;
  return succeeded(verify(*root)) ? std::move(root) : nullptr;
}

static void printOutput(Operation *root, const Pipeline &pipeline) {
  if (pipeline.has(Pipeline::EmitBytecode)) {
    writeBytecode(root);
    return;
  }
  OpPrintingFlags flags;
  flags.printGenericOpForm(pipeline.has(Pipeline::PrintGeneric))
      .enableDebugInfo(pipeline.has(Pipeline::PrintLocations))
      .assumeVerified(!pipeline.has(Pipeline::NoVerifyEach));
  root->print(llvm::nulls(), flags);
}

static LogicalResult translate(Operation *root, Format format) {
  probe() = {Stage::Translate};
  const FormatInfo &info = infoOf(format);
  if (!info.rootOp.empty() && root->getName().getStringRef() != info.rootOp)
    return root->emitError() << "expected a '" << info.rootOp << "' op";
  return success(info.write(root).has_value());
}

static Outcome applyOracles(const FinishedRun &run, Outcome outcome) {
  for (const Oracle &oracle : allOracles())
    if ((outcome.fault = oracle.check(run))) {
      const Failure &failure = outcome.fault->failure;
      outcome.fault->log = failure.name + ": " + failure.message + "\n";
      outcome.stage = outcome.fault->activity.stage;
      break;
    }
  return outcome;
}

Outcome execute(Workspace &workspace, const Case &testCase,
                const ExecuteOptions &options) {
  probe() = {};
  const Pipeline &pipeline = testCase.pipeline;
  if (Error error = PassCatalog::get().check(pipeline))
    return {Stage::Setup, toString(std::move(error))};
  workspace.context().allowUnregisteredDialects(
      pipeline.has(Pipeline::AllowUnregistered));
  workspace.takeError();

  OwnedOp root = readInput(workspace, testCase, options.useCache);
  if (!root)
    return {probe().stage, workspace.takeError().message};

  if (options.beforePasses)
    options.beforePasses(*root);
  if (!pipeline.steps.empty() && failed(workspace.runPasses(pipeline, *root))) {
    Workspace::Diagnostic error = workspace.takeError();
    // If no pass has started, the pipeline itself is at fault.
    if (error.isRefusal || probe().pass.empty())
      return {Stage::Setup, error.message};
    return applyOracles({workspace, testCase, *root, &error},
                        {Stage::Pass, error.message, probe().pass.str()});
  }
  if (options.afterPasses)
    options.afterPasses(*root);

  if (options.print) {
    probe() = {Stage::Print};
    printOutput(*root, pipeline);
  }
  if (pipeline.translation && failed(translate(*root, *pipeline.translation)))
    return {Stage::Translate, workspace.takeError().message};
  Outcome outcome =
      applyOracles({workspace, testCase, *root, nullptr}, {Stage::Done});
  if (!outcome.fault)
    probe() = {Stage::Done};
  return outcome;
}

} // namespace mlirfuzz
