#include "mlirfuzz/Campaign/Harvest.h"

#include "HarvestUnits.h"

#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Case/LitTest.h"
#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Engine/Sandbox.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/Encoding.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

/// Larger tests take longer to run than they teach.
static constexpr size_t kMaxSeedBytes = 32 << 10;
static constexpr size_t kMaxPipelinesOfTest = 3;
static constexpr llvm::StringLiteral kFolders[] = {"ir", "invalid", "test-only",
                                                   "bytecode", "spirv"};

static bool needsTestDialect(StringRef text, MLIRContext &context) {
  return llvm::any_of(tokenize(text), [&](const Token &token) {
    StringRef name = token.text.trim('"');
    return token.kind == Token::Alias
               ? name.drop_front().split('.').first == "test"
               : name.starts_with("test.") &&
                     RegisteredOperationName::lookup(name, &context);
  });
}

namespace {
/// Runs in the sandbox: some tests exist to crash MLIR.
class Harvester {
public:
  explicit Harvester(StringRef output) : output(output) {}

  void harvestChunk(StringRef chunk, ArrayRef<Pipeline> pipelines);
  void save(StringRef folder, const Case &seed);
  void saveInvalid(StringRef chunk, unsigned flags);

  Workspace workspace{Workspace::Mode::Reused};
  std::string problem;

private:
  void saveUnit(const std::string &text, ArrayRef<Pipeline> pipelines);
  void saveSPIRV(Operation *module);

  StringRef output;
};
} // namespace

void Harvester::save(StringRef folder, const Case &seed) {
  std::string bytes = seed.encode();
  if (bytes.size() <= kMaxSeedBytes)
    if (Error error =
            writeFile(joinPath(output, folder,
                               shortHash(bytes) + extensionOf(seed.format)),
                      bytes))
      problem = toString(std::move(error));
}

void Harvester::saveInvalid(StringRef chunk, unsigned flags) {
  save(chunk.contains("test.") ? "test-only" : "invalid",
       {Format::Text, {{}, flags}, untokenize(tokenize(chunk))});
}

void Harvester::saveUnit(const std::string &text,
                         ArrayRef<Pipeline> pipelines) {
  MLIRContext &context = workspace.context();
  context.allowUnregisteredDialects(false);
  unsigned flags = 0;
  ModuleOp module = workspace.load(text);
  if (!module) {
    flags = Pipeline::AllowUnregistered;
    context.allowUnregisteredDialects();
    if (!(module = workspace.load(text + "\n")))
      return;
  }
  bool isTestOnly = needsTestDialect(text, context);
  for (Pipeline pipeline : pipelines) {
    pipeline.flags = flags;
    auto isTest = [](const PassStep &step) { return isTestPass(step.name); };
    if (isTestOnly || llvm::any_of(pipeline.steps, isTest))
      save("test-only", {Format::Text, pipeline, text});
    // Only the unit that has the script can use its interpreter.
    llvm::erase_if(pipeline.steps, [&](const PassStep &step) {
      return isTest(step) || (step.name == "transform-interpreter" &&
                              !StringRef(text).contains("transform."));
    });
    if (!isTestOnly)
      save("ir", {Format::Text, pipeline, text});
  }
  uint64_t hash = llvm::xxh3_64bits(text);
  if (!isTestOnly && !flags && hash % 3 == 0) {
    // Half are of the latest version, which has the most code.
    int64_t version = std::min<int64_t>(hash / 3 % (2 * bytecode::kVersion),
                                        bytecode::kVersion);
    if (std::string bytes = writeBytecode(module, version); !bytes.empty())
      save("bytecode", {Format::Bytecode, {}, bytes});
  }
}

void Harvester::saveSPIRV(Operation *module) {
  // Tests that never serialize leave out what the serializer needs.
  if (!cast<spirv::ModuleOp>(module).getVceTriple())
    module->setAttr(
        "vce_triple",
        parseAttribute("#spirv.vce<v1.0, [Shader], []>", module->getContext()));
  SmallVector<uint32_t, 0> words;
  if (succeeded(spirv::serialize(cast<spirv::ModuleOp>(module), words)))
    save("spirv", {Format::SPIRV,
                   {},
                   {reinterpret_cast<char *>(words.data()), words.size() * 4}});
}

void Harvester::harvestChunk(StringRef chunk, ArrayRef<Pipeline> pipelines) {
  workspace.context().allowUnregisteredDialects();
  ModuleOp module = workspace.load(chunk);
  if (!module)
    return saveInvalid(chunk, pipelines[0].flags & Pipeline::AllowUnregistered);
  std::vector<OwnedOp> units = splitModule(module);
  for (OwnedOp &unit : units)
    saveUnit(withoutModule(printCustom(*unit)), pipelines);
  module.walk([&](spirv::ModuleOp whole) {
    saveSPIRV(whole);
    for (OwnedOp &unit : splitModule(whole))
      saveSPIRV(*unit);
  });
  for (OwnedOp &unit : units)
    if (OwnedOp wrapped = asSPIRVModule(cast<ModuleOp>(*unit)))
      saveSPIRV(*wrapped);
}

/// The test's distinct pipelines that a campaign may run; at least one.
static std::vector<Pipeline> pipelinesOf(const LitTest &test) {
  std::vector<Pipeline> pipelines;
  for (const std::string &command : test.commands) {
    std::optional<Pipeline> pipeline =
        llvm::expectedToOptional(Pipeline::parse(command));
    if (!pipeline || pipelines.size() == kMaxPipelinesOfTest)
      continue;
    llvm::erase_if(pipeline->steps, [&](const PassStep &step) {
      return errorToBool(PassCatalog::get().check(step)) ||
             (!step.nest.empty() && step.nest[0] != "builtin.module");
    });
    if (llvm::none_of(pipelines, [&](auto &other) {
          return other.steps == pipeline->steps;
        }))
      pipelines.push_back(std::move(*pipeline));
  }
  if (pipelines.empty())
    pipelines.emplace_back();
  return pipelines;
}

static Error harvestFile(StringRef file, Harvester &harvester,
                         Sandbox &sandbox) {
  if (llvm::sys::path::extension(file) != ".mlir") {
    for (Input &input : readInputs(file))
      if (input.testCase && input.testCase->format != Format::Text)
        harvester.save(input.testCase->format == Format::SPIRV ? "spirv"
                                                               : "bytecode",
                       *input.testCase);
    return Error::success();
  }
  Expected<std::string> bytes = readFile(file);
  if (!bytes)
    return bytes.takeError();
  std::string text = cleanText(*bytes), header;
  LitTest test = LitTest::parse(text);
  for (const Pipeline &pipeline : pipelinesOf(test))
    header += pipeline.str() + "\n";
  for (StringRef chunk : test.chunks) {
    Sandbox::Reply reply = sandbox.call(header + '\0' + chunk.str(), 20);
    if (!reply.answer)
      harvester.saveInvalid(chunk, Pipeline::AllowUnregistered);
    else if (!reply.answer->empty())
      return createStringError(*reply.answer);
  }
  return Error::success();
}

Expected<std::map<std::string, size_t>>
harvest(ArrayRef<std::string> paths, StringRef output, unsigned jobs) {
  Expected<std::vector<std::string>> files = findInputFiles(paths);
  if (!files)
    return files.takeError();
  llvm::erase_if(*files, [](StringRef file) {
    return !llvm::is_contained({".mlir", ".mlirbc", ".spv", ".spvasm"},
                               llvm::sys::path::extension(file));
  });
  for (StringRef folder : kFolders)
    if (Error error = makeFolder(joinPath(output, folder)))
      return error;

  PassCatalog::get();
  Harvester harvester(output);
  Sandbox::Service service{
      {},
      [&](StringRef request) {
        auto [header, chunk] = request.split('\0');
        std::vector<Pipeline> pipelines;
        for (StringRef line : llvm::split(header.drop_back(), '\n'))
          pipelines.push_back(llvm::cantFail(Pipeline::parse(line)));
        harvester.harvestChunk(chunk, pipelines);
        return harvester.problem;
      },
      [&] { return harvester.workspace.recover(); }};
  // A context remembers the names of resources and structs. Fixed batches, each
  // with a copy of its own, give the same seeds on any number of cores.
  constexpr size_t batch = 16;
  auto work = [&](size_t index) -> Expected<std::string> {
    Sandbox sandbox(service);
    for (StringRef file :
         ArrayRef(*files).drop_front(index * batch).take_front(batch))
      if (Error error = harvestFile(file, harvester, sandbox))
        return error;
    return "";
  };
  if (Error error =
          mapInProcesses(llvm::divideCeil(files->size(), batch), jobs, work)
              .takeError())
    return error;
  std::map<std::string, size_t> counts;
  for (StringRef folder : kFolders)
    counts[folder.str()] = listFolder(joinPath(output, folder)).size();
  return counts;
}

} // namespace mlirfuzz
