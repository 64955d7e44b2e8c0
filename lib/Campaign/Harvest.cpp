#include "mlirfuzz/Campaign/Harvest.h"

#include "Harvester.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Intake/Intake.h"
#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Intake/Script.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Parallel.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

/// Larger tests take longer to run than they teach.
static constexpr size_t kMaxSeedBytes = 32 << 10;
static constexpr size_t kMaxPipelinesOfTest = 3;

static std::vector<StringRef> allFolders() {
  std::vector<StringRef> folders = {"ir", "invalid", "test-only"};
  for (Format format : allFormats()) {
    const FormatInfo &info = infoOf(format);
    if (format != Format::Text && info.read)
      folders.push_back(info.name);
    if (!info.exporting.target.empty())
      folders.push_back(info.exporting.target);
  }
  return folders;
}

/// The chains of a test that read the test itself.
static std::vector<Chain> chainsOf(StringRef text) {
  auto pipes = llvm::expectedToOptional(readRunLines(text))
                   .value_or(std::vector<ShellPipe>());
  if (std::optional<ShellPipe> recorded = readReproducerCommand(text))
    pipes = {*recorded};
  Script script =
      llvm::expectedToOptional(Script::follow(pipes, text)).value_or(Script());
  llvm::erase_if(script.chains, [](const Chain &chain) {
    return chain.text ||
           (!chain.steps.empty() && chain.steps[0].format != Format::Text);
  });
  return script.chains;
}

/// The test's distinct pipelines that a campaign may run; at least one.
static std::vector<Pipeline> pipelinesOf(ArrayRef<Chain> chains) {
  std::vector<Pipeline> pipelines;
  for (const Chain &chain : chains) {
    if (chain.steps.empty() || pipelines.size() == kMaxPipelinesOfTest)
      continue;
    Pipeline all =
        joinPasses(chain.steps[0].pipeline, ArrayRef(chain.steps).drop_front());
    Pipeline pipeline{all.steps, all.flags};
    llvm::erase_if(pipeline.steps, [&](const PassStep &step) {
      return errorToBool(PassCatalog::get().check(step)) ||
             (!step.nest.empty() && step.nest[0] != "builtin.module");
    });
    if (llvm::none_of(pipelines, [&](auto &other) {
          return other.steps == pipeline.steps;
        }))
      pipelines.push_back(std::move(pipeline));
  }
  if (pipelines.empty())
    pipelines.emplace_back();
  return pipelines;
}

/// Projects give their tests any extension, so the contents decide.
static HarvestedSeeds seedsOfFile(StringRef file, Sandbox<Harvester> &sandbox) {
  HarvestedSeeds seeds;
  auto harvest = [&](auto method, const auto &...arguments) {
    auto reply = sandbox.call(20, method, arguments...);
    if (reply.ending == Ending::Killed)
      exitWithError("the harvest of " + file + " was killed each time");
    return std::move(reply.answer);
  };
  auto add = [&](const std::optional<HarvestedSeeds> &more) {
    if (more)
      llvm::append_range(seeds, *more);
  };
  StringRef extension = llvm::sys::path::extension(file);
  if (std::optional<Format> format = findFormat([&](const FormatInfo &info) {
        return (info.read && extension == info.extension) ||
               (info.assembly && extension == info.assembly->extension);
      });
      format && *format != Format::Text) {
    for (Input &input : readInputs(file))
      if (input.testCase && input.testCase->format == *format)
        add(harvest(&Harvester::harvestImports, *input.testCase));
    return seeds;
  }
  std::string text =
      cleanText(llvm::expectedToOptional(readInputFile(file)).value_or(""));
  std::vector<Chain> chains = chainsOf(text);
  std::vector<Pipeline> pipelines = pipelinesOf(chains);
  bool isIR = extension == infoOf(Format::Text).extension || !chains.empty();
  for (StringRef chunk : splitInput(text, splitMarkerOf(chains))) {
    auto answer = harvest(&Harvester::harvestChunk, chunk, pipelines);
    unsigned flags =
        Pipeline::AllowUnregistered & (answer ? pipelines[0].flags : ~0U);
    if (answer && *answer)
      add(*answer);
    else if (isIR)
      seeds.push_back(
          {chunk.contains("test.") ? "test-only" : "invalid",
           {Format::Text, {{}, flags}, untokenize(tokenize(chunk))}});
  }
  // Each has a call of its own, so that a crash costs only that one.
  for (const HarvestedSeed &seed : HarvestedSeeds(seeds))
    if (seed.folder == "ir" && !seed.testCase.pipeline.flags &&
        seed.testCase.body.size() <= kMaxSeedBytes)
      add(harvest(&Harvester::harvestExports, seed.testCase));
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
