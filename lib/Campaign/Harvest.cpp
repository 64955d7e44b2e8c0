#include "mlirfuzz/Campaign/Harvest.h"

#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Case/LitTest.h"
#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Parallel.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

/// Larger tests take longer to run than they teach.
static constexpr size_t kMaxSeedBytes = 32 << 10;
static constexpr size_t kMaxPipelinesOfTest = 3;

static std::vector<StringRef> allFolders() {
  std::vector<StringRef> folders = {"ir", "invalid", "test-only"};
  for (Format format : allFormats())
    if (format != Format::Text)
      folders.push_back(infoOf(format).name);
  return folders;
}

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
struct HarvestedSeed {
  std::string folder;
  Case testCase;

  template <typename Self, typename Visit>
  static void fields(Self &self, Visit visit) {
    visit("folder", self.folder);
    visit("case", self.testCase);
  }
};
using Seeds = std::vector<HarvestedSeed>;

/// Runs in the sandbox: some tests exist to crash MLIR.
class Harvester : public Service {
public:
  /// None if the chunk is not valid IR.
  std::optional<Seeds> harvestChunk(StringRef chunk,
                                    const std::vector<Pipeline> &pipelines);
  bool recover() override { return workspace.recover(); }

private:
  void addUnit(const std::string &text, ArrayRef<Pipeline> pipelines,
               Seeds &seeds);

  Workspace workspace{Workspace::Mode::Reused};
};
} // namespace

void Harvester::addUnit(const std::string &text, ArrayRef<Pipeline> pipelines,
                        Seeds &seeds) {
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
      seeds.push_back({"test-only", {Format::Text, pipeline, text}});
    // Only the unit that has the script can use its interpreter.
    llvm::erase_if(pipeline.steps, [&](const PassStep &step) {
      return isTest(step) || (step.name == "transform-interpreter" &&
                              !StringRef(text).contains("transform."));
    });
    if (!isTestOnly)
      seeds.push_back({"ir", {Format::Text, pipeline, text}});
  }
  if (isTestOnly || flags)
    return;
  for (Format format : allFormats())
    if (const FormatInfo &info = infoOf(format); info.makeSeeds)
      for (std::string &bytes : info.makeSeeds(module, llvm::xxh3_64bits(text)))
        if (!bytes.empty())
          seeds.push_back({info.name.str(), {format, {}, std::move(bytes)}});
}

std::optional<Seeds>
Harvester::harvestChunk(StringRef chunk,
                        const std::vector<Pipeline> &pipelines) {
  workspace.context().allowUnregisteredDialects();
  ModuleOp module = workspace.load(chunk);
  if (!module)
    return std::nullopt;
  Seeds seeds;
  for (OwnedOp &unit : splitModule(module))
    addUnit(withoutModule(printCustom(*unit)), pipelines, seeds);
  return seeds;
}

/// The test's distinct pipelines that a campaign may run; at least one.
static std::vector<Pipeline> pipelinesOf(const LitTest &test) {
  std::vector<Pipeline> pipelines;
  for (const std::string &command : test.commands) {
    std::optional<Pipeline> pipeline =
        llvm::expectedToOptional(Pipeline::parse(command));
    if (!pipeline || pipelines.size() == kMaxPipelinesOfTest)
      continue;
    pipeline->translation.reset();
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

/// Projects give their tests any extension, so the contents decide.
static Seeds seedsOfFile(StringRef file, Sandbox<Harvester> &sandbox) {
  Seeds seeds;
  StringRef extension = llvm::sys::path::extension(file);
  if (std::optional<Format> format = findFormat([&](const FormatInfo &info) {
        return extension == info.extension ||
               (info.assembly && extension == info.assembly->extension);
      });
      format && *format != Format::Text) {
    for (Input &input : readInputs(file))
      if (input.testCase && input.testCase->format == *format)
        seeds.push_back({infoOf(*format).name.str(), *input.testCase});
    return seeds;
  }
  std::string text =
      cleanText(llvm::expectedToOptional(readInputFile(file)).value_or(""));
  LitTest test = LitTest::parse(text);
  std::vector<Pipeline> pipelines = pipelinesOf(test);
  bool isIR =
      extension == infoOf(Format::Text).extension || !test.commands.empty();
  for (StringRef chunk : test.chunks) {
    auto reply = sandbox.call(20, &Harvester::harvestChunk, chunk, pipelines);
    if (reply.ending == Ending::Killed)
      exitWithError("the harvest of " + file + " was killed each time");
    unsigned flags =
        Pipeline::AllowUnregistered & (reply.answer ? pipelines[0].flags : ~0U);
    if (reply.answer && *reply.answer)
      llvm::append_range(seeds, **reply.answer);
    else if (isIR)
      seeds.push_back(
          {chunk.contains("test.") ? "test-only" : "invalid",
           {Format::Text, {{}, flags}, untokenize(tokenize(chunk))}});
  }
  return seeds;
}

/// Returns whether it is small enough to be a seed.
static Expected<bool> save(StringRef output, const HarvestedSeed &seed) {
  std::string bytes = seed.testCase.encode();
  if (bytes.size() > kMaxSeedBytes)
    return false;
  if (Error error =
          writeFile(joinPath(output, seed.folder,
                             shortHash(bytes) + seed.testCase.extension()),
                    bytes, Durability::Unsynced))
    return error;
  return true;
}

Expected<Harvest> harvest(ArrayRef<std::string> paths, StringRef output,
                          unsigned jobs) {
  Expected<std::vector<std::string>> files = findInputFiles(paths);
  if (!files)
    return files.takeError();
  for (StringRef folder : allFolders())
    if (Error error = makeFolder(joinPath(output, folder)))
      return error;

  PassCatalog::get();
  Harvester harvester;
  // A context remembers the names of resources and structs. Fixed batches, each
  // with a copy of its own, give the same seeds on any number of cores.
  constexpr size_t batch = 16;
  using Files = std::vector<std::string>;
  auto work = [&](size_t index) -> Expected<Files> {
    Sandbox<Harvester> sandbox({}, [&]() -> Harvester & { return harvester; });
    Files used;
    for (const std::string &file :
         ArrayRef(*files).drop_front(index * batch).take_front(batch))
      for (const HarvestedSeed &seed : seedsOfFile(file, sandbox)) {
        Expected<bool> isSaved = save(output, seed);
        if (!isSaved)
          return isSaved.takeError();
        if (*isSaved && !llvm::is_contained(used, file))
          used.push_back(file);
      }
    return used;
  };
  auto used = mapInProcesses<Files>(
      {llvm::divideCeil(files->size(), batch), jobs, ""}, work);
  if (!used)
    return used.takeError();
  Harvest result;
  for (auto [index, file] : llvm::enumerate(*files))
    (llvm::is_contained((*used)[index / batch], file) ? result.used
                                                      : result.unused)
        .push_back(file);
  for (StringRef folder : allFolders())
    result.seedsInFolder[folder.str()] =
        listFolder(joinPath(output, folder)).size();
  return result;
}

} // namespace mlirfuzz
