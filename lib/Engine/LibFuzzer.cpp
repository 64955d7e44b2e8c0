// The entry points that libFuzzer calls.
//
// Alone, a harness runs inputs in its own process and ends at the first fault,
// as libFuzzer expects. In a campaign it is a Worker. Either way the mutator
// runs in the sandbox.

#include "mlirfuzz/Engine/Worker.h"
#include "mlirfuzz/Execute/Execute.h"

#include <unistd.h>

using namespace mlirfuzz;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);
void __real___sanitizer_cov_8bit_counters_init(uint8_t *begin, uint8_t *end);
void __real___sanitizer_cov_pcs_init(const CoveragePoint *begin,
                                     const CoveragePoint *end);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {
struct Harness {
  explicit Harness(Settings settings) : settings(std::move(settings)) {}

  /// Made at the first mutation, so that running a file does not load seeds.
  Fuzzer &fuzzer() {
    if (!lazyFuzzer)
      lazyFuzzer.emplace(target, settings);
    return *lazyFuzzer;
  }
  std::optional<Stage> runHere(StringRef input);

  Target target = harnessTarget();
  Settings settings;
  std::optional<Fuzzer> lazyFuzzer;
  std::optional<Worker> worker;
  std::optional<Workspace> workspace;
  size_t runsInWorkspace = 0;

  /// libFuzzer mutates each mutant further, also one that was turned down.
  std::string lastParent, deadEnd;
};
} // namespace

static Harness *harness;

std::optional<Stage> Harness::runHere(StringRef input) {
  // Files that are run one by one get a context as mlir-opt has it. A reused
  // context never shrinks, so it is replaced from time to time.
  if (!lazyFuzzer && runsInWorkspace < 16)
    workspace.emplace(Workspace::Mode::Fresh);
  else if (!workspace || !workspace->isReused() || runsInWorkspace % 20000 == 0)
    workspace.emplace(Workspace::Mode::Reused);
  ++runsInWorkspace;

  Expected<Case> testCase = target.decode(input);
  llvm::fill(coverageCounters(), 0);
  auto beforePasses = [&](mlir::Operation *) {
    if (target.testsPasses)
      llvm::fill(coverageCounters(), 0);
  };
  Outcome outcome =
      testCase ? execute(*workspace, *testCase,
                         {/*useCache=*/false,
                          /*print=*/!target.testsPasses,
                          beforePasses,
                          {}})
               : Outcome{Stage::Setup, toString(testCase.takeError()), {}};
  if (outcome.violation) {
    outcome.violation->print(llvm::errs());
    abort();
  }
  if (!lazyFuzzer && !workspace->isReused() && !outcome.error.empty())
    llvm::errs() << "error: " << outcome.error << "\n";
  return outcome.stage;
}

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  llvm::ExitOnError exitOnError("error: ", 2);
  harness =
      new Harness(exitOnError(Settings::parse(ArrayRef(*argv + 1, *argc - 1))));
  exitOnError(harness->settings.check());
  if (harness->settings.queue.empty()) {
    // Some passes print much.
    silence(STDOUT_FILENO);
    __real___sanitizer_cov_8bit_counters_init(coverageCounters().begin(),
                                              coverageCounters().end());
    __real___sanitizer_cov_pcs_init(coveragePoints().begin(),
                                    coveragePoints().end());
    return 0;
  }
  Worker &worker =
      harness->worker.emplace(harness->fuzzer(), harness->settings);
  __real___sanitizer_cov_8bit_counters_init(worker.counters().begin(),
                                            worker.counters().end());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef input(reinterpret_cast<const char *>(data), size);
  std::optional<Stage> stage =
      harness->worker ? harness->worker->run(input) : harness->runHere(input);
  if (!stage || *stage < Stage::Pass)
    harness->deadEnd = input.str();
  bool keep = stage && harness->settings.feedback &&
              (!harness->target.testsPasses || *stage >= Stage::Pass);
  return keep ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  Random random(seed);
  StringRef given(reinterpret_cast<char *>(data), size);
  if (given != harness->deadEnd || harness->lastParent.empty() ||
      random.oneIn(8))
    harness->lastParent = given.str();

  // Changing bytes finds the faults of lexers and of framing.
  bool wantsBytes = !harness->target.testsPasses && random.oneIn(25);
  for (int attempt = 0; attempt < 4 && !wantsBytes; ++attempt) {
    std::string next =
        harness->fuzzer().next(harness->lastParent, random.bits());
    if (!next.empty() && next.size() <= maxSize)
      return llvm::copy(next, data) - data;
    // A seed that is too long for libFuzzer still gets its run.
    if (!next.empty() && harness->worker)
      harness->worker->run(next);
    wantsBytes = !harness->settings.structured;
  }
  return LLVMFuzzerMutate(data, size, maxSize);
}

// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
