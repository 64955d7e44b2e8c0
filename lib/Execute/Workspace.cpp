#include "mlirfuzz/Execute/Workspace.h"

#include "mlirfuzz/Execute/Probe.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace mlirfuzz {

const DialectRegistry &projectRegistry() {
  static DialectRegistry registry;
  static const bool filled = (registerProject(registry), true);
  (void)filled;
  return registry;
}

size_t countOps(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

static std::string print(Operation *op, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream(text) << OpWithFlags(op, flags);
  if (!StringRef(text).ends_with("\n"))
    text += '\n';
  return text;
}

std::string printGeneric(Operation *op) {
  return print(op, OpPrintingFlags().printGenericOpForm());
}

std::string printCustom(Operation *op) {
  return print(op, OpPrintingFlags().assumeVerified());
}

std::string withoutModule(StringRef text) {
  for (auto [open, close] :
       {std::pair<StringRef, StringRef>("\nmodule {\n", "\n}\n"),
        {"\n\"builtin.module\"() ({\n", "\n}) : () -> ()\n"}}) {
    // Aliases come before the module and resources after it.
    std::string padded = ("\n" + text).str();
    auto [before, rest] = StringRef(padded).split(open);
    size_t end = rest.find(close);
    // An inner module would take the place of this one.
    if (end == StringRef::npos || rest.starts_with("  module") ||
        rest.starts_with("  \"builtin.module"))
      continue;
    return ((before + "\n" +
             replaceAll(rest.take_front(end).drop_front(2), "\n  ", "\n") +
             "\n" + rest.drop_front(end + close.size()))
                .str())
        .substr(1);
  }
  return text.str();
}

std::string writeBytecode(Operation *op, std::optional<int64_t> version) {
  BytecodeWriterConfig config;
  if (version)
    config.setDesiredBytecodeVersion(*version);
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  return succeeded(writeBytecodeToFile(op, os, config)) ? bytes : "";
}

Workspace::Workspace(Mode mode)
    : mode(mode),
      mlirContext(projectRegistry(), MLIRContext::Threading::DISABLED) {
  attachProbe(mlirContext);
  mlirContext.printOpOnDiagnostic(!isReused());
  if (isReused())
    mlirContext.loadAllAvailableDialects();
  lastHandler = mlirContext.getDiagEngine().registerHandler(
      [this](mlir::Diagnostic &diagnostic) {
        bool isAfterPass = probe().stage == Stage::VerifyOutput;
        if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
            (!firstError.message.empty() && (errorIsAfterPass || !isAfterPass)))
          return;
        auto location =
            diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
        firstError = {diagnostic.str(), location ? location.getLine() : 0};
        errorIsAfterPass = isAfterPass;
      });
}

// The probe points at names that the context owns.
Workspace::~Workspace() { probe() = {probe().stage}; }

static OwnedOp deserializeSPIRV(StringRef bytes, MLIRContext &context) {
  if (bytes.size() % 4) {
    emitError(UnknownLoc::get(&context), "SPIR-V must be whole 32-bit words");
    return nullptr;
  }
  context.loadDialect<spirv::SPIRVDialect>();
  std::vector<uint32_t> words(bytes.size() / 4);
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  return spirv::deserialize(words, &context);
}

OwnedOp Workspace::parse(StringRef body, Format format, bool implicitModule) {
  if (format == Format::SPIRV)
    return deserializeSPIRV(body, mlirContext);
  // An owned copy ends in NUL and is aligned, as a file's buffer is.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(body, "input"), SMLoc());
  Block block;
  FallbackAsmResourceMap otherResources;
  if (failed(parseSourceFile(sources, &block,
                             ParserConfig(&mlirContext,
                                          /*verifyAfterParse=*/false,
                                          &otherResources))))
    return nullptr;
  // The library's own wrapping would verify the module before its contents.
  Location location = UnknownLoc::get(&mlirContext);
  if (llvm::hasSingleElement(block) &&
      (!implicitModule || isa<ModuleOp>(block.front()))) {
    Operation *op = &block.front();
    op->remove();
    return op;
  }
  if (!implicitModule) {
    emitError(location, "the source must contain a single top-level op");
    return nullptr;
  }
  ModuleOp module = ModuleOp::create(location);
  module.getBody()->getOperations().splice(module.getBody()->end(),
                                           block.getOperations());
  return module.getOperation();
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
    const PassRegistryEntry *entry = PassInfo::lookup(step.name);
    entry = entry ? entry : PassPipelineInfo::lookup(step.name);
    if (!entry ||
        failed(entry->addToPipeline(*manager, step.optionText(), complain))) {
      std::ignore = complain("cannot add the pass '" + step.name +
                             "' with the options '" + step.optionText() + "'");
      return nullptr;
    }
  }
  return manager;
}

LogicalResult Workspace::run(PassManager *manager, Operation *root) {
  if (!manager)
    return failure();
  probe() = {Stage::Pass};
  insidePassManager = true;
  LogicalResult result = manager->run(root);
  insidePassManager = false;
  return result;
}

LogicalResult Workspace::runPasses(const Pipeline &pipeline, Operation *root) {
  probe() = {Stage::Pass};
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
  return llvm::is_contained(declared.getDialectNames(), dialect);
}

bool Workspace::recover() {
  if (std::exchange(insidePassManager, false))
    mlirContext.exitMultiThreadedExecution();
  // Scoped handlers on the abandoned stack are still registered.
  DiagnosticEngine &engine = mlirContext.getDiagEngine();
  auto newest = engine.registerHandler([](mlir::Diagnostic &) {});
  while (lastHandler < newest)
    engine.eraseHandler(++lastHandler);
  return std::exchange(probe(), {Stage::Done}).stage != Stage::Setup;
}

} // namespace mlirfuzz
