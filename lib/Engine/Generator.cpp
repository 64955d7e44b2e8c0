#include "mlirfuzz/Engine/Generator.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Engine/Seeds.h"
#include "mlirfuzz/Engine/Strikes.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Internals/OpDefinitions.h"
#include "mlirfuzz/Runtime/QuickHeap.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/Support/FileSystem.h"

#include <sys/time.h>

namespace mlirfuzz {

/// One input in this many is a harvested seed, until all have run. They are
/// tests that pass, so they find a tenth of what their mutants do.
static constexpr size_t kSweepInterval = 12;

/// Larger tests run whole applications down to LLVM, which is slow and finds
/// little.
static constexpr size_t kMaxProgramBytes = 3000, kMaxProgramSteps = 3;

/// How many mutants start from a seed for each that starts from the corpus.
/// Seeds yield most until each has had some dozens of mutants.
static double seedPrior(size_t seeds, size_t mutantsOfSeeds) {
  auto worth = static_cast<double>(30 * seeds + 1);
  return 0.15 + 1.35 * worth / (worth + static_cast<double>(mutantsOfSeeds));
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
  Mutating(const Target &target, const Settings &settings, const Aim *aim,
           Scoreboard &scores);

  Mutating &warmUp() {
    watchReturnedFrames(false);
    // No guard watches this, so a hang has to end the process.
    itimerval limit{{}, {30, 0}}, none{};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
    mutator->warmUp();
    setitimer(ITIMER_VIRTUAL, &none, nullptr);
    return *this;
  }
  /// A variant of `parent` or of a seed.
  std::string next(StringRef parent, uint64_t randomSeed);

  std::string followUp(Reaction reaction, uint64_t randomSeed) {
    Random random = begin(randomSeed);
    return encode(mutator->followUp(reaction, random));
  }
  std::string vary(StringRef parent, uint64_t randomSeed, bool shrinks) {
    Random random = begin(randomSeed);
    Case start =
        llvm::expectedToOptional(target.decode(parent)).value_or(Case());
    strikes.setParent(start.body);
    return encode(shrinks ? mutator->shrink(start, random)
                          : mutator->mutate(start, random));
  }

  // These run no MLIR, and so need no sandbox.

  /// Now and then, a seed that has not had its turn.
  const Seed *nextOfSweep(Random &random);
  /// Keeps of the pipeline of a seed what this campaign may run.
  std::string restrict(Case testCase) const;
  const SeedPool &getSeeds() const { return seeds; }

  bool recover() override { return workspace.recover(); }
  std::string salvage() override { return encode(mutator->salvage()); }

  Strikes strikes;

private:
  const Seed *pickSeed(Random &random);
  static Random begin(uint64_t randomSeed) {
    // Using freed blocks again at once is fastest. The verifier's uses after
    // free that this hides are left to the target `verifier`.
    quickHeapDelay = 0;
    return Random(randomSeed);
  }
  std::string encode(std::optional<Case> testCase) const {
    if (!testCase)
      return "";
    if (!target.pipeline)
      context.focus.impose(*testCase);
    return target.encode(std::move(*testCase));
  }

  const Target &target;
  Scoreboard &scores;
  Workspace workspace{Workspace::Mode::Reused};
  SeedPool seeds{workspace.context(), scores};
  MutationContext context;
  std::unique_ptr<Mutator> mutator;
  Scoreboard::Arm sweepArm, seedArm, seedOfPassArm, corpusArm;

  struct SeedCounts {
    size_t swept, mutated;
  };
  Shared<SeedCounts> counts;
};

Generator::Mutating::Mutating(const Target &target, const Settings &settings,
                              const Aim *aim, Scoreboard &scores)
    : target(target), scores(scores),
      context{workspace, seeds, scores, settings.focus},
      sweepArm(scores.add(Scoreboard::Strategy, "unmutated-seed")),
      seedArm(scores.add(Scoreboard::Strategy, "from-seed")),
      seedOfPassArm(scores.add(Scoreboard::Strategy, "from-seed-of-pass")),
      corpusArm(scores.add(Scoreboard::Strategy, "from-corpus")) {
  if (target.pipeline) {
    context.focus = focusFor(target, settings.focus);
    workspace.prepareFor(llvm::cantFail(target.decode("")));
  }
  if (target.checksResults)
    context.focus = focusOnPrograms(context.focus, workspace.context());
  if (aim) {
    context.focus.ops = aim->ops;
    context.focus.isAimed = true;
  }
  exitOnError(loadSeeds(seeds, target, settings));
  if (target.checksResults)
    seeds.dropIf([](const Seed &seed) {
      return seed.isHarvested &&
             (seed.testCase.body.size() > kMaxProgramBytes ||
              seed.testCase.pipeline.steps.size() > kMaxProgramSteps ||
              !llvm::all_of(seed.ops, isPartOfPrograms));
    });
  seeds.finish(context.focus);
  mutator = target.makeMutator(context);
  // What is made on first use would be made again after each crash.
  PassCatalog::get();
  OpDefinitions::get();
}

std::string Generator::Mutating::restrict(Case testCase) const {
  const Focus &focus = context.focus;
  llvm::erase_if(testCase.pipeline.steps, [&](const PassStep &step) {
    return errorToBool(PassCatalog::get().check(step)) ||
           !(focus.allowsPass(step.name) ||
             (focus.passes.empty() && step.name == "test-ir-visitors"));
  });
  return encode(std::move(testCase));
}

const Seed *Generator::Mutating::nextOfSweep(Random &random) {
  // The seeds take turns with mutants, so that mutation starts at once.
  ArrayRef<const Seed *> sweep = seeds.sweepOrder();
  if (counts->swept == sweep.size() ||
      (sweep[counts->swept]->isHarvested && !random.oneIn(kSweepInterval)))
    return nullptr;
  scores.use(sweepArm);
  return sweep[counts->swept++];
}

const Seed *Generator::Mutating::pickSeed(Random &random) {
  // Picking by op leaves out the passes that have few tests.
  if (target.choosesPasses() &&
      scores.prefers(seedOfPassArm, 0.5, seedArm, random))
    if (const Seed *seed = seeds.pickByPass(random);
        seed && strikes.allows(seed->testCase.body, random)) {
      scores.use(seedOfPassArm);
      return seed;
    }
  const Seed *seed = seeds.pick(random);
  for (int attempt = 0;
       attempt < 8 && seed && !strikes.allows(seed->testCase.body, random);
       ++attempt)
    seed = seeds.pick(random);
  if (seed)
    scores.use(seedArm);
  return seed;
}

std::string Generator::Mutating::next(StringRef parent, uint64_t randomSeed) {
  Random random = begin(randomSeed);
  // The engine keeps only what adds coverage. Seeds that add none, because they
  // crash or because their code is not instrumented, are still worth mutating.
  std::optional<Case> start = llvm::expectedToOptional(target.decode(parent));
  bool wantsSeed =
      !start || StringRef(start->body).trim().empty() ||
      !strikes.allows(start->body, random) ||
      scores.prefers(seedArm,
                     seedPrior(seeds.sweepOrder().size(), counts->mutated),
                     corpusArm, random);
  const Seed *seed = wantsSeed ? pickSeed(random) : nullptr;
  counts->mutated += seed != nullptr;
  if (!seed)
    scores.use(corpusArm);
  Case chosen = seed ? seed->testCase : start.value_or(Case());
  strikes.setParent(chosen.body);
  return encode(mutator->mutate(chosen, random));
}

Generator::Generator(const Target &target, const Settings &settings,
                     const Aim *aim)
    : target(target), isStructured(settings.structured),
      mutating(std::make_unique<Mutating>(target, settings, aim, scores)),
      steering(aim ? std::make_unique<Steering>(*aim, target,
                                                mutating->getSeeds(), scores)
                   : nullptr),
      guide(!aim && target.choosesPasses() && settings.isWorker()
                ? std::make_unique<Guide>(scores)
                : nullptr),
      sandbox({.detail = CrashDetail::Salvage, .setUpMayCrash = true},
              [this]() -> Mutating & { return mutating->warmUp(); }) {}

Generator::~Generator() = default;

void Generator::learn(StringRef input, const RunResult &result,
                      const Feedback &feedback) {
  scores.settle(feedback);
  mutating->strikes.count(feedback.isKnownFault);
  double novelty = guide ? guide->learn(input, result, feedback) : 0;
  // Engines also run inputs of their own.
  if (llvm::xxh3_64bits(input) == latest->hash)
    latest->reaction = {result.made, novelty,
                        std::min(feedback.seconds, now() - latest->madeAt)};
}

static std::string bytesOf(const Reply<std::string> &reply) {
  return reply.answer.value_or(reply.salvaged);
}

std::string Generator::vary(StringRef parent, bool shrinks, Random &random) {
  return bytesOf(sandbox.call(2 * target.timeLimit(parent), &Mutating::vary,
                              parent, random.bits(), shrinks));
}

std::string Generator::next(StringRef parent, uint64_t randomSeed) {
  Random random(randomSeed);
  if (steering) {
    Steering::Move move = steering->next(random);
    return move.seed ? mutating->restrict(move.seed->testCase)
                     : vary(move.parent, move.shrinks, random);
  }

  double seconds = 2 * target.timeLimit(parent);
  std::string input;
  if (std::exchange(latest->hash, 0) && target.choosesPasses())
    input = bytesOf(sandbox.call(seconds, &Mutating::followUp, latest->reaction,
                                 random.bits()));
  if (input.empty()) {
    if (const Seed *seed = mutating->nextOfSweep(random))
      return mutating->restrict(seed->testCase);
    if (!isStructured)
      return "";
    StringRef picked = guide ? guide->pick(random) : "";
    input = !picked.empty() ? vary(picked, /*shrinks=*/false, random)
                            : bytesOf(sandbox.call(seconds, &Mutating::next,
                                                   parent, random.bits()));
  }
  *latest = {llvm::xxh3_64bits(input), now()};
  return input;
}

} // namespace mlirfuzz
