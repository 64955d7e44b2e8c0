#include "mlirfuzz/Engine/Fuzzer.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Mutate/OpDefinitions.h"
#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/FileSystem.h"

#include <sanitizer/allocator_interface.h>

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

/// A usual input takes a millisecond. A replay decides whether one that takes
/// this long really hangs.
double Fuzzer::timeLimit(StringRef input) const {
  return (target.testsPasses ? 0.15 : 0.05) +
         static_cast<double>(input.size()) * 1e-5;
}

namespace {
/// What the sandbox answers to Run and Audit, before the features.
struct Verdict {
  uint64_t faultKey;
  Stage stage;
  bool wantsAudit;
  uint32_t ops;
};
} // namespace

template <typename T>
static StringRef bytesOf(ArrayRef<T> items) {
  return {reinterpret_cast<const char *>(items.data()),
          items.size() * sizeof(T)};
}

static Error loadSeeds(SeedPool &seeds, const Target &target,
                       const Settings &settings) {
  bool spirv = target.format == Format::SPIRV;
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
    if (Error error = seeds.addFiles(path, spirv, /*isHarvested=*/false))
      return error;
  for (StringRef folder : harvest)
    if (Error error = seeds.addFiles(
            installedPath("share/mlirfuzz/seeds/" + folder), spirv,
            /*isHarvested=*/true))
      return error;
  return Error::success();
}

Fuzzer::Fuzzer(Target target, const Settings &settings)
    : target(std::move(target)), structured(settings.structured),
      workspace(Workspace::Mode::Reused), seeds(workspace.context(), scores),
      materials{workspace, seeds, scores, settings.focus},
      sweepArm(scores.add(Scoreboard::Strategy, "unmutated-seed")),
      seedArm(scores.add(Scoreboard::Strategy, "from-seed")),
      corpusArm(scores.add(Scoreboard::Strategy, "from-corpus")) {
  if (this->target.pipeline) {
    materials.focus.passes.clear();
    for (const PassStep &step :
         llvm::cantFail(Pipeline::parse(*this->target.pipeline)).steps)
      materials.focus.passes.push_back(step.name);
  }
  exitOnError(loadSeeds(seeds, this->target, settings));
  seeds.finish(materials.focus);
  mutator = this->target.makeMutator(materials);
  // What is made on first use would be made again after each crash.
  PassCatalog::get();
  OpDefinitions::get();
  sandbox.emplace(
      Sandbox::Service{[this] { mutator->warmUp(); },
                       [this](StringRef request) { return handle(request); },
                       [this] { return workspace.recover(); }});
}

std::string Fuzzer::next(StringRef parent, uint64_t randomSeed) {
  std::string request =
      (Twine(char(Mutate)) + bytesOf(ArrayRef(randomSeed)) + parent).str();
  Sandbox::Reply reply = sandbox->call(request, 2 * timeLimit(parent));
  // If it was the verifier that crashed, the target will find that too.
  if (reply.crash.cause == Crash::Signal)
    reply = sandbox->call(std::string(1, Salvage), timeLimit(parent));
  return reply.answer.value_or("");
}

Fuzzer::Result Fuzzer::call(Request request, StringRef input) {
  Sandbox::Reply reply =
      sandbox->call((Twine(char(request)) + input).str(),
                    timeLimit(input) * (request == Audit ? 4 : 1));
  if (!reply.answer)
    return {Stage::Setup, reply.crash.key, reply.crash.cause == Crash::Hang};
  Verdict verdict;
  memcpy(&verdict, reply.answer->data(), sizeof(verdict));
  StringRef rest = StringRef(*reply.answer).drop_front(sizeof(verdict));
  std::vector<Feature> features(rest.size() / sizeof(Feature));
  llvm::copy(rest, reinterpret_cast<char *>(features.data()));
  return {verdict.stage,      verdict.faultKey, false,
          verdict.wantsAudit, verdict.ops,      std::move(features)};
}

Fuzzer::Result Fuzzer::run(StringRef input) { return call(Run, input); }

Fuzzer::Result Fuzzer::audit(StringRef input) { return call(Audit, input); }

std::string Fuzzer::handle(StringRef request) {
  StringRef payload = request.drop_front();
  switch (static_cast<Request>(request[0])) {
  case Mutate: {
    uint64_t seed;
    memcpy(&seed, payload.data(), sizeof(seed));
    Random random(seed);
    return handleMutate(payload.drop_front(sizeof(seed)), random);
  }
  case Salvage: {
    std::optional<Case> salvaged = mutator->salvage();
    return salvaged ? target.encode(std::move(*salvaged)) : "";
  }
  case Run:
    return handleRun(payload);
  case Audit:
    return handleAudit(payload);
  }
  llvm_unreachable("unknown request");
}

/// Keeps of a seed's pipeline what a campaign with `focus` may run.
static Case restrict(Case testCase, const Focus &focus) {
  llvm::erase_if(testCase.pipeline.steps, [&](const PassStep &step) {
    if (errorToBool(PassCatalog::get().check(step, testCase.body)))
      return true;
    return focus.passes.empty()
               ? isTestPass(step.name) && step.name != "test-ir-visitors"
               : !llvm::is_contained(focus.passes, step.name);
  });
  return testCase;
}

std::string Fuzzer::handleMutate(StringRef parent, Random &random) {
  // The seeds take turns with mutants, so that mutation starts at once.
  ArrayRef<const Seed *> sweep = seeds.sweepOrder();
  if (progress->sweptSeeds < sweep.size() &&
      (!sweep[progress->sweptSeeds]->isHarvested ||
       random.oneIn(kSweepInterval))) {
    scores.use(sweepArm);
    return target.encode(
        restrict(sweep[progress->sweptSeeds++]->testCase, materials.focus));
  }
  if (!structured)
    return "";
  // The engine keeps only what adds coverage. Seeds that add none, because they
  // crash or because their code is not instrumented, are still worth mutating.
  std::optional<Case> start = llvm::expectedToOptional(target.decode(parent));
  bool wantsSeed =
      !start || StringRef(start->body).trim().empty() ||
      scores.prefers(seedArm, seedPrior(sweep.size(), progress->mutantsOfSeeds),
                     corpusArm, random);
  const Seed *seed = wantsSeed ? seeds.pick(random) : nullptr;
  progress->mutantsOfSeeds += seed != nullptr;
  scores.use(seed ? seedArm : corpusArm);
  std::optional<Case> mutant =
      mutator->mutate(seed ? seed->testCase : start.value_or(Case()), random);
  return mutant ? target.encode(std::move(*mutant)) : "";
}

static uint64_t keyOf(const Outcome &outcome) {
  if (!outcome.violation)
    return 0;
  const Violation &violation = *outcome.violation;
  return makeFaultKey(
      generalizeMessage(violation.message),
      (probe().pass + (violation.kind == "round-trip"
                           ? StringRef(violation.op)
                           : StringRef(violation.op).split('.').first))
          .str());
}

using Dialects = llvm::SmallPtrSet<mlir::Dialect *, 8>;

static Dialects dialectsIn(mlir::Operation *root) {
  Dialects dialects;
  root->walk([&](mlir::Operation *op) { dialects.insert(op->getDialect()); });
  return dialects;
}

std::string Fuzzer::handleRun(StringRef input) {
  Verdict verdict{};
  std::optional<Case> testCase = llvm::expectedToOptional(target.decode(input));
  Dialects before;
  auto beforePasses = [&](mlir::Operation *root) {
    before = dialectsIn(root);
    verdict.ops = countOps(root);
    if (target.testsPasses)
      llvm::fill(coverageCounters(), 0);
  };
  // A pass may have failed to declare a dialect that it brings in.
  auto afterPasses = [&](mlir::Operation *root) {
    if (testCase->pipeline.steps.size() != 1)
      return;
    const PassStep &step = testCase->pipeline.steps[0];
    for (mlir::Dialect *dialect : dialectsIn(root)) {
      // The fewer dialects the input has, the fewer it loads along with them.
      size_t hash =
          llvm::hash_combine(step.name, dialect, std::min(before.size(), 4U));
      verdict.wantsAudit |= dialect && !before.contains(dialect) &&
                            progress->audited.insert(hash) &&
                            !workspace.declares(step, dialect->getNamespace());
    }
  };
  std::vector<Feature> features;
  if (testCase) {
    if (!target.testsPasses)
      llvm::fill(coverageCounters(), 0);
    Outcome outcome = execute(
        workspace, *testCase,
        {target.testsPasses, !target.testsPasses, beforePasses, afterPasses});
    verdict.stage = outcome.stage;
    verdict.faultKey = keyOf(outcome);
    if (!target.testsPasses || outcome.stage >= Stage::Pass)
      features = takeFeatures();
  }
  return (bytesOf(ArrayRef(verdict)) + bytesOf(ArrayRef(features))).str();
}

std::string Fuzzer::handleAudit(StringRef input) {
  Verdict verdict{};
  std::optional<Case> testCase = llvm::expectedToOptional(target.decode(input));
  auto growth = [&] {
    size_t before = __sanitizer_get_current_allocated_bytes();
    {
      Workspace fresh(Workspace::Mode::Fresh);
      verdict.stage = execute(fresh, *testCase).stage;
    }
    return static_cast<int64_t>(__sanitizer_get_current_allocated_bytes() -
                                before);
  };
  // Statics grow once, a leak each time. The replay asks LeakSanitizer.
  if (testCase && growth() > 0)
    if (int64_t leaked = growth(); leaked > 0 && leaked == growth())
      verdict.faultKey = llvm::hash_combine(leaked, verdict.stage);
  return bytesOf(ArrayRef(verdict)).str();
}

} // namespace mlirfuzz
