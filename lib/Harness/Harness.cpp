#include "mlirfuzz/Harness/Harness.h"

#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Symbols/Symbolizer.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlirfuzz {

/// A reused context never shrinks, so it is replaced after this many inputs.
static constexpr size_t kRunsOfContext = 20000;

static const Target &targetOfProgram(StringRef path) {
  StringRef name = llvm::sys::path::filename(path);
  name.consume_back("-afl");
  const Target *target =
      name.consume_front("mlir-") && name.consume_back("-fuzzer")
          ? findTarget(name)
          : nullptr;
  if (!target)
    exitOnError(createStringError(
        "a harness takes its target from its name; run this one as "
        "mlir-<target>-fuzzer, or as mlir-<target>-fuzzer-afl"));
  return *target;
}

Harness::Harness(ArrayRef<const char *> commandLine)
    : settings(exitOnError(Settings::parse(commandLine.drop_front()))),
      target(targetOfProgram(commandLine[0])) {
  // In a campaign the sanitizer prints no names, which would only cost time.
  if (settings.isWorker())
    explainOwnCrashes();
  exitOnError(settings.check());
  if (!settings.aim.empty())
    aim = std::make_unique<Aim>(exitOnError(Aim::read(settings.aim)));
  if (!settings.count.empty())
    counts = exitOnError(mapFile(settings.count, 2 * sizeof(uint64_t)));
}

Generator &Harness::generator() {
  return lazyGenerator ? *lazyGenerator
                       : lazyGenerator.emplace(target, settings, aim.get());
}

Runner &Harness::runner() {
  return lazyRunner ? *lazyRunner : lazyRunner.emplace(target, aim.get());
}

std::string Harness::next(StringRef parent, Random &random) {
  // With neither seeds nor a mutator, all is left to the engine.
  if (!settings.structured && !settings.defaultSeeds && settings.seeds.empty())
    return "";
  if (llvm::xxh3_64bits(parent) != deadEnd->hash || lastParent.empty() ||
      random.fraction() < deadEnd->chance)
    lastParent = parent.str();
  return generator().next(lastParent, random.bits());
}

bool Harness::settle(StringRef input, const Worker::Result &result) {
  std::optional<Stage> stage = result.stage;
  if (counts) {
    auto *numbers = reinterpret_cast<uint64_t *>(counts.data());
    ++numbers[0];
    numbers[1] += stage >= Stage::Pass;
  }
  // Near a rare fault there are often others; near a common one, more of it.
  if (stage < Stage::Pass)
    *deadEnd = {llvm::xxh3_64bits(input), stage                ? 0.125
                                          : result.isRareFault ? 0.75
                                                               : 0};
  return stage && settings.feedback &&
         (!target.passesUnderTest || *stage >= Stage::Pass);
}

Stage Harness::runHere(StringRef input, Workspace::Mode mode) {
  Expected<Case> testCase = target.decode(input);
  if (mode == Workspace::Mode::Fresh && testCase)
    workspace.emplace(*testCase);
  else if (!workspace || !workspace->isReused() ||
           ++runsInWorkspace % kRunsOfContext == 0)
    workspace.emplace(mode);

  llvm::fill(coverageCounters(), 0);
  auto beforePasses = [&](mlir::Operation *) {
    if (target.passesUnderTest)
      llvm::fill(coverageCounters(), 0);
  };
  Outcome outcome = testCase
                        ? execute(*workspace, *testCase,
                                  {.print = !target.passesUnderTest,
                                   .beforePasses = beforePasses})
                        : Outcome{Stage::Setup, toString(testCase.takeError())};
  if (outcome.fault) {
    llvm::errs() << "\nmlirfuzz: " << outcome.fault->title << "\n";
    abort();
  }
  if (!workspace->isReused() && !outcome.error.empty())
    llvm::errs() << "error: " << outcome.error << "\n";
  return outcome.stage;
}

} // namespace mlirfuzz
