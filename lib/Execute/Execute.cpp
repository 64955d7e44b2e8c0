#include "mlirfuzz/Execute/Execute.h"

#include "mlirfuzz/Execute/PassCatalog.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

StringRef opNamedIn(StringRef message) {
  message.consume_front("custom op ");
  if (!message.consume_front("'"))
    return "";
  StringRef name = message.split('\'').first;
  return name.contains('.') && !name.contains(' ') ? name : "";
}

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

Outcome execute(Workspace &workspace, const Case &testCase,
                const ExecuteOptions &options) {
  probe() = {};
  if (Error error = PassCatalog::get().check(testCase))
    return {Stage::Setup, toString(std::move(error)), {}};
  const Pipeline &pipeline = testCase.pipeline;
  workspace.context().allowUnregisteredDialects(
      pipeline.has(Pipeline::AllowUnregistered));
  workspace.takeError();

  OwnedOp root = readInput(workspace, testCase, options.useCache);
  if (!root)
    return {probe().stage, workspace.takeError().message, {}};

  if (options.beforePasses)
    options.beforePasses(*root);
  if (!pipeline.steps.empty() && failed(workspace.runPasses(pipeline, *root))) {
    // If no pass has started, the pipeline itself is at fault.
    Outcome outcome{probe().pass.empty() ? Stage::Setup : Stage::Pass,
                    workspace.takeError().message,
                    {}};
    // The pass manager verifies only after a pass that reported success.
    if (probe().stage == Stage::VerifyOutput && workspace.failedAfterPass() &&
        failed(verify(*root)))
      outcome.violation = {"invalid-output", opNamedIn(outcome.error).str(),
                           outcome.error};
    return outcome;
  }
  if (options.afterPasses)
    options.afterPasses(*root);

  if (options.print) {
    probe() = {Stage::Print};
    printOutput(*root, pipeline);
  }
  if (pipeline.has(Pipeline::VerifyRoundTrip))
    if (std::optional<Violation> violation = checkRoundTrips(workspace, *root))
      return {Stage::RoundTrip, violation->message, violation};
  probe() = {Stage::Done};
  return {Stage::Done, "", {}};
}

} // namespace mlirfuzz
