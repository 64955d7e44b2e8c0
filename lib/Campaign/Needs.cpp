#include "mlirfuzz/Campaign/Needs.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/ChainReplay.h"

namespace mlirfuzz {

/// How many tests of a pass are run to see which libraries it relies on.
static constexpr size_t kSample = 8;

/// Seeds whose tests run `pass` first.
static std::vector<Case> sampleSeeds(StringRef pass) {
  std::vector<Case> all, sample;
  for (const std::string &file :
       listFolder(installedPath("share/mlirfuzz/seeds/ir"))) {
    std::string bytes = llvm::expectedToOptional(readFile(file)).value_or("");
    if (!splitRunLine(bytes).first.contains(pass))
      continue;
    if (auto seed = llvm::expectedToOptional(Case::decode(bytes));
        seed && !seed->pipeline.steps.empty() &&
        seed->pipeline.steps[0].name == pass) {
      seed->pipeline.steps.resize(1);
      all.push_back(std::move(*seed));
    }
  }
  for (size_t index = 0; index < all.size();
       index += llvm::divideCeil(all.size(), kSample))
    sample.push_back(all[index]);
  return sample;
}

static Libraries librariesOfPass(const std::string &pass, Replayer &replayer) {
  Case empty{Format::Text, {{{pass}}}, ""};
  Replay trial = replayer.survey(empty);
  // If even that crashes, the stack shows where the pass is.
  Libraries libraries =
      (trial.hasRun() ? trial : replayer.replay(empty)).prebuilt;
  // The tests of a general pass, such as -cse, have ops of any dialect.
  if (libraries.empty())
    return libraries;
  std::vector<Case> seeds = sampleSeeds(pass);
  std::map<std::string, size_t> uses;
  for (const Case &seed : seeds)
    for (const std::string &library : replayer.survey(seed).prebuilt)
      // The dialects that a pass builds ops of would take minutes each.
      if (++uses[library] * 2 > seeds.size() &&
          !StringRef(library).ends_with("Dialect"))
        libraries.insert(library);
  return libraries;
}

static Libraries librariesOfDialect(StringRef name) {
  mlir::MLIRContext context(projectRegistry(),
                            mlir::MLIRContext::Threading::DISABLED);
  StringRef library =
      prebuiltLibraryAt(codeOf(*context.getOrLoadDialect(name)));
  if (library.empty())
    return {};
  // By MLIR's custom, MLIRLinalgDialect has its passes in MLIRLinalgTransforms.
  StringRef stem = library;
  stem.consume_back("Dialect");
  return {library.str(), (stem + "Transforms").str(), (stem + "Utils").str()};
}

Libraries librariesToFuzz(const CampaignOptions &options) {
  const Focus &focus = options.settings.focus;
  Libraries libraries;
  Replayer replayer;
  for (const std::string &pass : focus.passes)
    libraries.merge(librariesOfPass(pass, replayer));
  for (StringRef dialect : focus.dialects)
    libraries.merge(librariesOfDialect(dialect));
  return libraries;
}

static Libraries usedSoFar(StringRef root, ArrayRef<Finding> findings) {
  Libraries libraries;
  if (auto folder = llvm::expectedToOptional(Folder::open(root)))
    libraries.insert_range(folder->instrumented());
  // Some may have been merged in from other folders.
  for (const Finding &finding : findings)
    libraries.insert_range(finding.origin.libraries);
  return libraries;
}

Libraries librariesToResume(StringRef root) {
  return usedSoFar(root, Store(root).loadAll());
}

Libraries librariesToRecheck(StringRef root) {
  Store store(root);
  std::vector<Finding> findings = store.loadAll();
  Libraries libraries = usedSoFar(root, findings);
  Replayer replayer;
  // These were found by a build with a larger profile.
  for (const Finding &finding : findings)
    if (StringRef file = finding.fault.blame.file;
        !file.empty() && !file.starts_with("/") && !isInstrumentedSource(file))
      if (std::optional<Case> testCase =
              store.loadCase(finding, finding.reduced.isDone ? Store::Reduced
                                                             : Store::Original))
        libraries.merge(replayer.survey(*testCase).prebuilt);
  return libraries;
}

Expected<Libraries> librariesToReplay(ArrayRef<std::string> paths,
                                      const std::optional<Step> &given,
                                      unsigned jobs) {
  Expected<std::vector<std::string>> files = findInputFiles(paths);
  if (!files)
    return files.takeError();
  std::optional<Replayer> replayer;
  auto lists = mapInProcesses<std::vector<std::string>>(
      {files->size(), jobs, "Looking at files"}, [&](size_t index) {
        std::vector<std::string> names;
        for (const Input &input : readCrashFile((*files)[index], given))
          llvm::append_range(
              names,
              surveyChain(input, replayer ? *replayer : replayer.emplace()));
        return names;
      });
  if (!lists)
    return lists.takeError();
  Libraries libraries;
  for (const std::vector<std::string> &names : *lists)
    libraries.insert_range(names);
  return libraries;
}

} // namespace mlirfuzz
