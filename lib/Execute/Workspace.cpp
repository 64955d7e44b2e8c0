#include "mlirfuzz/Execute/Workspace.h"

#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Internals/Versions.h"
#include "mlirfuzz/Support/Installation.h"

#include "PassGuard.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace mlirfuzz {

const DialectRegistry &projectRegistry() {
  static DialectRegistry registry;
  static const bool filled = (registerProject(registry), true);
  (void)filled;
  return registry;
}

/// Upstream's mlir-translate has only the dialects of the translation. What a
/// project's own has is not known, so there they are added to the project's.
static const DialectRegistry &registryFor(const Case &testCase) {
  static const DialectRegistry none;
  const Translation *translation = testCase.soleTranslation();
  return translation && translation->addDialects && fuzzesUpstream()
             ? none
             : projectRegistry();
}

Workspace::Workspace(const Case &testCase)
    : Workspace(Mode::Fresh, registryFor(testCase)) {}

Workspace::Workspace(Mode mode, const DialectRegistry &registry)
    : mode(mode), mlirContext(registry, MLIRContext::Threading::DISABLED) {
  probeFolds();
  guardPassOptions();
  mlirContext.registerActionHandler(
      [](function_ref<void()> run, const tracing::Action &action) {
        if (mayRun(action))
          runWithProbe(run, action);
      });
  mlirContext.printOpOnDiagnostic(!isReused());
  if (isReused())
    mlirContext.loadAllAvailableDialects();
  lastHandler = mlirContext.getDiagEngine().registerHandler(
      [this](mlir::Diagnostic &diagnostic) {
        bool isAfterPass = probe().stage == Stage::VerifyOutput;
        if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
            (!firstError.message.empty() &&
             (firstError.isAfterPass || !isAfterPass)))
          return;
        auto location =
            diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
        firstError = {diagnostic.str(), location ? location.getLine() : 0,
                      isAfterPass};
      });
}

// The probe points at names that the context owns.
Workspace::~Workspace() { probe() = {probe().stage}; }

void Workspace::prepareFor(const Case &testCase) {
  eraseHandlersAfter(mlirContext.getDiagEngine(), lastHandler);

  std::optional<Format> output = testCase.pipeline.translation;
  for (const Translation *translation :
       {&infoOf(testCase.format).importing,
        output ? &infoOf(*output).exporting : nullptr})
    if (translation && translation->addDialects &&
        !llvm::is_contained(prepared, translation)) {
      prepared.push_back(translation);
      DialectRegistry registry;
      translation->addDialects(registry);
      mlirContext.appendDialectRegistry(registry);
    }
}

OwnedOp Workspace::parse(StringRef body, Format format,
                         const FormatOptions &options) {
  return infoOf(format).read(body, mlirContext, options);
}

ModuleOp Workspace::load(StringRef body) {
  if (remembered.second && remembered.first == body)
    return cast<ModuleOp>(*remembered.second);
  // The entry is made first, so that a body that crashes counts as invalid.
  auto [entry, isNew] = modules.try_emplace(body);
  if (isNew) {
    probe().stage = Stage::Parse;
    OwnedOp module = parse(body);
    probe().stage = Stage::Verify;
    if (module && succeeded(verify(*module)))
      entry->second = std::move(module);
  }
  return cast_if_present<ModuleOp>(entry->second.get());
}

void Workspace::remember(std::string body, OwnedOp module) {
  remembered = {std::move(body), std::move(module)};
}

std::unique_ptr<PassManager>
Workspace::buildPassManager(const Pipeline &pipeline, Operation *root) {
  auto manager = std::make_unique<PassManager>(root->getName(),
                                               PassManager::Nesting::Implicit);
  manager->enableVerifier(!pipeline.has(Pipeline::NoVerifyEach));
  auto complain = [&](const Twine &message) -> LogicalResult {
    return root->emitError(message);
  };
  if (pipeline.isNested()) {
    std::string problem;
    llvm::raw_string_ostream os(problem);
    FailureOr<OpPassManager> parsed =
        parsePassPipeline(pipeline.textualPipeline(), os);
    if (failed(parsed)) {
      std::ignore = complain(StringRef(problem).trim());
      return nullptr;
    }
    static_cast<OpPassManager &>(*manager) = std::move(*parsed);
    return manager;
  }
  for (const PassStep &step : pipeline.steps) {
    if (failed(addStep(step, *manager, complain))) {
      std::ignore = complain("cannot add the pass '" + step.name +
                             "' with the options '" + step.optionText() + "'");
      return nullptr;
    }
  }
  return manager;
}

static void enterPasses() {
  if (!rewriteHook)
    probe() = {Stage::Pass};
}

LogicalResult Workspace::run(PassManager *manager, Operation *root) {
  enterPasses();
  insidePassManager = true;
  LogicalResult result = manager ? manager->run(root) : failure();
  insidePassManager = false;
  std::string refusal = takeRefusal();
  if (refusal.empty())
    return result;
  firstError = {std::move(refusal), 0, false, /*isRefusal=*/true};
  return failure();
}

LogicalResult Workspace::runPasses(const Pipeline &pipeline, Operation *root) {
  enterPasses();
  if (!isReused() || !isa<ModuleOp>(root))
    return run(buildPassManager(pipeline, root).get(), root);
  // Collecting the canonicalizer's patterns takes longer than running them, so
  // each step keeps a pass manager of its own.
  for (const PassStep &step : pipeline.steps) {
    Pipeline single{{step}, pipeline.flags & Pipeline::NoVerifyEach};
    std::unique_ptr<PassManager> &manager = passManagers[single.str()];
    if (!manager)
      manager = buildPassManager(single, root);
    if (failed(run(manager.get(), root)))
      return failure();
  }
  return success();
}

bool Workspace::declares(const PassStep &step, StringRef dialect) {
  DialectRegistry declared;
  if (const auto &manager = passManagers[Pipeline{{step}}.str()])
    manager->getDependentDialects(declared);
  return llvm::is_contained(dialectNamesIn(declared), dialect);
}

bool Workspace::recover() {
  if (std::exchange(insidePassManager, false))
    mlirContext.exitMultiThreadedExecution();
  // Scoped handlers on the abandoned stack are still registered.
  eraseHandlersAfter(mlirContext.getDiagEngine(), lastHandler);
  takeRefusal();
  rewriteHook = nullptr;
  return std::exchange(probe(), {Stage::Done}).stage != Stage::Setup;
}

} // namespace mlirfuzz
