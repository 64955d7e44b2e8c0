// The entry points that libFuzzer calls.
//
// Alone, a harness runs inputs in its own process and ends at the first fault,
// as libFuzzer expects. In a campaign it is a Worker. Either way the mutator
// runs in the sandbox.

#include "mlirfuzz/Engine/Worker.h"
#include "mlirfuzz/Harness/FaultFilter.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Triage/Known.h"

#include "mlirfuzz/Runtime/QuickHeap.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace mlirfuzz;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);
void __real___sanitizer_cov_8bit_counters_init(uint8_t *begin, uint8_t *end);
void __real___sanitizer_cov_pcs_init(const CoveragePoint *begin,
                                     const CoveragePoint *end);
}
// NOLINTEND(readability-identifier-naming)

// These are never destroyed: libFuzzer exits from anywhere.
static Harness *harness;
static Worker *worker;
static FaultFilter *filter;
static bool isMinimizing;

/// Under -minimize_crash libFuzzer takes any crash for the one that it was
/// given, so all others are skipped.
static void startMinimizing(ArrayRef<const char *> arguments) {
  const auto *file = llvm::find_if(arguments.drop_front(), [](StringRef word) {
    return !word.starts_with("-");
  });
  static std::string wanted;
  filter = new FaultFilter(*harness, [](StringRef id) { return id == wanted; });
  std::optional<Fault> fault =
      file == arguments.end() ? std::nullopt
                              : filter->faultOf(exitOnError(readFile(*file)));
  if (!fault)
    exitWithError("the input has no fault to keep");
  wanted = fault->id();
}

/// Removes a random part, in one of the ways that the format has.
static std::string shrink(StringRef input, Random &random) {
  std::optional<Case> testCase =
      llvm::expectedToOptional(harness->target.decode(input));
  if (!testCase)
    return "";
  ByteReduction reduction = random.pick(infoOf(testCase->format).reductions);
  Chooser counter(0, 0);
  std::string copy = testCase->body;
  reduction.apply(copy, counter);
  size_t chosen = random.below(counter.candidates() + 1);
  Chooser chooser(chosen, chosen + 1);
  reduction.apply(testCase->body, chooser);
  return harness->target.encode(std::move(*testCase));
}

static void startAlone(ArrayRef<const char *> arguments) {
  // Some passes print much.
  silence(STDOUT_FILENO);
  __real___sanitizer_cov_8bit_counters_init(coverageCounters().begin(),
                                            coverageCounters().end());
  __real___sanitizer_cov_pcs_init(coveragePoints().begin(),
                                  coveragePoints().end());
  isMinimizing = llvm::is_contained(
      arguments, StringRef("-minimize_crash_internal_step=1"));
  if (isMinimizing)
    return startMinimizing(arguments);
  std::vector<std::string> files = harness->settings.known;
  // OSS-Fuzz cannot give a harness options with two dashes.
  if (std::string shipped = installedPath("share/mlirfuzz/known.txt");
      llvm::sys::fs::exists(shipped))
    files.push_back(shipped);
  if (!files.empty())
    filter = new FaultFilter(*harness,
                             [known = exitOnError(KnownFindings::read(files))](
                                 StringRef id) { return !known.excuses(id); });
}

static std::optional<Stage> runAlone(StringRef input) {
  if (filter)
    return filter->run(input);
  // Files that are run one by one get a context as mlir-opt has it.
  static size_t runs = 0;
  return harness->runHere(input, ++runs <= 16 && !harness->isFuzzing()
                                     ? Workspace::Mode::Fresh
                                     : Workspace::Mode::Reused);
}

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  harness = new Harness(ArrayRef(*argv, *argc));
  if (!harness->settings.isWorker()) {
    startAlone(ArrayRef(*argv, *argc));
    return 0;
  }
  // The runner sets itself up while the generator loads its seeds.
  Runner &runner = harness->runner();
  worker = new Worker(harness->generator(), runner, harness->settings);
  // This process runs no MLIR, so it needs no freed memory held back.
  quickHeapDelay = 0;
  atexit([] { worker->publish(); });
  __real___sanitizer_cov_8bit_counters_init(worker->counters().begin(),
                                            worker->counters().end());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef input = llvm::toStringRef(ArrayRef(data, size));
  Worker::Result result =
      worker ? worker->run(input) : Worker::Result{runAlone(input)};
  return harness->settle(input, result) ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  Random random(seed);
  if (isMinimizing) {
    std::string smaller =
        shrink(llvm::toStringRef(ArrayRef(data, size)), random);
    return smaller.empty() || smaller.size() > maxSize || random.oneIn(4)
               ? LLVMFuzzerMutate(data, size, maxSize)
               : llvm::copy(smaller, data) - data;
  }
  // Changing bytes finds the faults of lexers and of framing.
  bool wantsBytes = !harness->target.passesUnderTest && random.oneIn(25);
  for (int attempt = 0; attempt < 4 && !wantsBytes; ++attempt) {
    std::string next =
        harness->next(llvm::toStringRef(ArrayRef(data, size)), random);
    if (!next.empty() && next.size() <= maxSize)
      return llvm::copy(next, data) - data;
    // A seed that is too long for libFuzzer still gets its run.
    if (!next.empty() && worker)
      worker->run(next);
    wantsBytes = !harness->settings.structured;
  }
  return LLVMFuzzerMutate(data, size, maxSize);
}

// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
