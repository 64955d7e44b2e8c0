// The entry points that libFuzzer calls.
//
// Alone, a harness runs inputs in its own process and ends at the first fault,
// as libFuzzer expects. In a campaign it is a Worker. Either way the mutator
// runs in the sandbox.

#include "mlirfuzz/Engine/Worker.h"
#include "mlirfuzz/Harness/Screen.h"
#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/FileSystem.h"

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

// These are never destroyed: libFuzzer exits from anywhere.
static Harness *harness;
static Worker *worker;
static Screen *screen;

static void startAlone() {
  // Some passes print much.
  silence(STDOUT_FILENO);
  __real___sanitizer_cov_8bit_counters_init(coverageCounters().begin(),
                                            coverageCounters().end());
  __real___sanitizer_cov_pcs_init(coveragePoints().begin(),
                                  coveragePoints().end());
  std::vector<std::string> files = harness->settings.known;
  // OSS-Fuzz cannot give a harness options with two dashes.
  if (std::string shipped = installedPath("share/mlirfuzz/known.txt");
      llvm::sys::fs::exists(shipped))
    files.push_back(shipped);
  if (!files.empty())
    screen = new Screen(*harness, exitOnError(KnownFindings::read(files)));
}

static std::optional<Stage> runAlone(StringRef input) {
  if (screen)
    return screen->run(input);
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
    startAlone();
    return 0;
  }
  worker = new Worker(harness->fuzzer(), harness->settings);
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
  // Changing bytes finds the faults of lexers and of framing.
  bool wantsBytes = !harness->target.testsPasses && random.oneIn(25);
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
