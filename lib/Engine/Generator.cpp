#include "mlirfuzz/Engine/Generator.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Internals/OpDefinitions.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

/// One input in this many is a harvested seed, until all have run. They are
/// tests that pass, so they find a tenth of what their mutants do.
static constexpr size_t kSweepInterval = 12;

/// How many mutants start from a seed for each that starts from the corpus.
/// Seeds yield most until each has had some dozens of mutants.
static double seedPrior(size_t seeds, size_t mutantsOfSeeds) {
  auto worth = static_cast<double>(30 * seeds + 1);
  return 0.15 + 1.35 * worth / (worth + static_cast<double>(mutantsOfSeeds));
}

static Error loadSeeds(SeedPool &seeds, const Target &target,
                       const Settings &settings) {
  std::vector<std::string> paths = settings.seeds;
  std::vector<StringRef> harvest;
  if (settings.defaultSeeds) {
    for (StringRef folder : {target.name, StringRef("reports")})
      if (std::string path = installedPath("share/mlirfuzz/corpus/" + folder);
          llvm::sys::fs::exists(path))
        paths.push_back(path);
    harvest = target.harvest;
    if (target.format == Format::Text &&
        (llvm::is_contained(settings.focus.dialects, "test") ||
         llvm::any_of(settings.focus.passes, isTestPass)))
      harvest.emplace_back("test-only");
  }
  for (const std::string &path : paths)
    if (Error error = seeds.addFiles(
            path, [&](Format format) { return target.takes(format); }))
      return error;
  for (StringRef folder : harvest)
    seeds.addHarvest(installedPath("share/mlirfuzz/seeds/" + folder));
  return Error::success();
}

/// The focus of a target that has a pipeline of its own.
static Focus focusFor(const Target &target, Focus focus) {
  Pipeline pipeline = llvm::cantFail(Pipeline::parse(*target.pipeline));
  focus.passes.clear();
  for (const PassStep &step : pipeline.steps)
    focus.passes.push_back(step.name);
  if (!pipeline.translation)
    return focus;
  std::vector<std::string> all = exportableDialects(*pipeline.translation);
  llvm::erase_if(focus.dialects, [&](StringRef dialect) {
    return !llvm::is_contained(all, dialect);
  });
  if (focus.dialects.empty())
    focus.dialects = all;
  return focus;
}

/// The part that runs in the sandbox. It is made outside, because the arms of
/// the scoreboard must all be there before the first fork.
class Generator::Mutating : public Service {
public:
  Mutating(const Target &target, const Settings &settings, Scoreboard &scores);

  Mutating &warmUp() {
    watchReturnedFrames(false);
    mutator->warmUp();
    return *this;
  }
  std::string next(StringRef parent, uint64_t randomSeed);

  bool recover() override { return workspace.recover(); }
  std::string salvage() override { return encode(mutator->salvage()); }

private:
  std::string encode(std::optional<Case> testCase) const {
    return testCase ? target.encode(std::move(*testCase)) : "";
  }

  const Target &target;
  bool structured;
  Scoreboard &scores;
  Workspace workspace{Workspace::Mode::Reused};
  SeedPool seeds{workspace.context(), scores};
  MutationContext context;
  std::unique_ptr<Mutator> mutator;
  Scoreboard::Arm sweepArm, seedArm, corpusArm;

  struct SeedCounts {
    size_t swept, mutated;
  };
  Shared<SeedCounts> counts;
};

Generator::Mutating::Mutating(const Target &target, const Settings &settings,
                              Scoreboard &scores)
    : target(target), structured(settings.structured), scores(scores),
      context{workspace, seeds, scores, settings.focus},
      sweepArm(scores.add(Scoreboard::Strategy, "unmutated-seed")),
      seedArm(scores.add(Scoreboard::Strategy, "from-seed")),
      corpusArm(scores.add(Scoreboard::Strategy, "from-corpus")) {
  if (target.pipeline) {
    context.focus = focusFor(target, settings.focus);
    workspace.prepareFor(llvm::cantFail(target.decode("")));
  }
  exitOnError(loadSeeds(seeds, target, settings));
  seeds.finish(context.focus);
  mutator = target.makeMutator(context);
  // What is made on first use would be made again after each crash.
  PassCatalog::get();
  OpDefinitions::get();
}

/// Keeps of a seed's pipeline what a campaign with `focus` may run.
static Case restrict(Case testCase, const Focus &focus) {
  llvm::erase_if(testCase.pipeline.steps, [&](const PassStep &step) {
    if (errorToBool(PassCatalog::get().check(step)))
      return true;
    return focus.passes.empty()
               ? isTestPass(step.name) && step.name != "test-ir-visitors"
               : !llvm::is_contained(focus.passes, step.name);
  });
  return testCase;
}

std::string Generator::Mutating::next(StringRef parent, uint64_t randomSeed) {
  Random random(randomSeed);
  // The seeds take turns with mutants, so that mutation starts at once.
  ArrayRef<const Seed *> sweep = seeds.sweepOrder();
  if (counts->swept < sweep.size() &&
      (!sweep[counts->swept]->isHarvested || random.oneIn(kSweepInterval))) {
    scores.use(sweepArm);
    return encode(restrict(sweep[counts->swept++]->testCase, context.focus));
  }
  if (!structured)
    return "";
  // The engine keeps only what adds coverage. Seeds that add none, because they
  // crash or because their code is not instrumented, are still worth mutating.
  std::optional<Case> start = llvm::expectedToOptional(target.decode(parent));
  bool wantsSeed =
      !start || StringRef(start->body).trim().empty() ||
      scores.prefers(seedArm, seedPrior(sweep.size(), counts->mutated),
                     corpusArm, random);
  const Seed *seed = wantsSeed ? seeds.pick(random) : nullptr;
  counts->mutated += seed != nullptr;
  scores.use(seed ? seedArm : corpusArm);
  return encode(
      mutator->mutate(seed ? seed->testCase : start.value_or(Case()), random));
}

Generator::Generator(const Target &target, const Settings &settings)
    : target(target),
      mutating(std::make_unique<Mutating>(target, settings, scores)),
      sandbox({CrashDetail::Salvage},
              [this]() -> Mutating & { return mutating->warmUp(); }) {}

Generator::~Generator() = default;

std::string Generator::next(StringRef parent, uint64_t randomSeed) {
  Reply<std::string> reply = sandbox.call(2 * target.timeLimit(parent),
                                          &Mutating::next, parent, randomSeed);
  return reply.answer.value_or(reply.salvaged);
}

} // namespace mlirfuzz
