// The AFL++ twin of a harness: persistent mode, with the input in shared
// memory, on the counters that libFuzzer uses too.
//
// Alone, a twin runs inputs in the forkserver's child, which a fault ends. In a
// campaign that child is a Worker. Either way a further child answers the
// mutator library.

#include "AFLChannel.h"

#include "mlirfuzz/Engine/Worker.h"
#include "mlirfuzz/Harness/Harness.h"
#include "mlirfuzz/Harness/SharedCorpus.h"
#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace mlirfuzz;

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
extern "C" {
// From AFL++'s runtime.
extern uint8_t *__afl_area_ptr, *__afl_fuzz_ptr;
extern uint32_t __afl_map_size, *__afl_fuzz_len;
void __afl_manual_init();
int __afl_persistent_loop(unsigned count);

int __afl_sharedmem_fuzzing = 1;
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)

// afl-fuzz looks for these in the program's file.
[[gnu::used, gnu::retain]] static const char kPersistent[] =
    "##SIG_AFL_PERSISTENT##",
                                             kDeferred[] =
                                                 "##SIG_AFL_DEFER_FORKSRV##";

/// AFL++ keeps the first byte of its map for itself.
static llvm::MutableArrayRef<uint8_t> aflCounters() {
  return {__afl_area_ptr + 1, __afl_map_size - 1};
}

/// Forks the child that answers the mutator library, if that is loaded.
static void serveMutations(Harness &harness, SharedCorpus *corpus) {
  int socket = 0;
  if (StringRef(getenv(kChannelVariable)).getAsInteger(10, socket))
    return;
  forkChild([&] {
    harness.generator();
    std::vector<char> packet(kMaxPacket);
    MutationRequest request;
    for (ssize_t size; (size = llvm::sys::RetryAfterSignal(
                            -1, recv, socket, packet.data(), packet.size(),
                            0)) >= static_cast<ssize_t>(sizeof(request));) {
      memcpy(&request, packet.data(), sizeof(request));
      Random random(request.seed);
      std::string reply = corpus ? corpus->takeForeign() : "";
      if (reply.empty())
        reply = harness.next(
            StringRef(packet.data(), size).drop_front(sizeof(request)), random);
      reply.insert(0, " ");
      send(socket, reply.data(), std::min(reply.size(), kMaxPacket), 0);
    }
    return 0;
  });
}

/// Returns in a child of the forkserver, and then gives `run` each input.
static void forEachInput(size_t counters, function_ref<void()> start,
                         function_ref<void(StringRef)> run) {
  // A killed afl-fuzz would leave its segments and its processes behind.
  for (const char *variable : {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID"})
    if (int id = 0; !StringRef(getenv(variable)).getAsInteger(10, id))
      shmctl(id, IPC_RMID, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  __afl_map_size = counters + 1;
  __afl_manual_init();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  start();
  while (__afl_persistent_loop(UINT_MAX))
    // afl-showmap and afl-tmin may use standard input.
    run(__afl_fuzz_ptr
            ? llvm::toStringRef(ArrayRef(__afl_fuzz_ptr, *__afl_fuzz_len))
            : exitOnError(readFile("/dev/stdin")));
  _exit(0);
}

/// Without the coverage of each crash, afl-fuzz would keep only the first.
static void reportCoverageOfCrashes() {
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  action.sa_handler = [](int number) {
    llvm::copy(coverageCounters(), aflCounters().begin());
    raise(number);
  };
  for (int number : kCrashSignals)
    sigaction(number, &action, nullptr);
}

static void fuzzAlone(Harness &harness) {
  serveMutations(harness, nullptr);
  auto run = [&](StringRef input) {
    harness.settle(input, {harness.runHere(input, Workspace::Mode::Reused)});
    return takeFeatures();
  };
  run("");
  Shared<SharedSet> steady;
  forEachInput(coverageCounters().size(), reportCoverageOfCrashes,
               [&](StringRef input) {
                 // What an input is the first to need, such as a type or a
                 // pass, is made only once. Such edges would look new and
                 // unstable.
                 std::vector<Feature> features = run(input);
                 if (!llvm::all_of(features, [&](Feature feature) {
                       return steady->contains(feature);
                     }))
                   for (Feature feature : features = run(input))
                     steady->insert(feature);
                 setCounters(aflCounters(), features);
               });
}

static void fuzzInCampaign(Harness &harness) {
  harness.runner();
  harness.generator();
  SharedCorpus corpus(harness.settings.corpus);
  serveMutations(harness, &corpus);
  Worker worker(harness.generator(), harness.runner(), harness.settings);
  Shared<bool> hasStarted;
  pid_t engine = getppid();
  // What the counters stand for is lost with the worker.
  auto start = [&] {
    if (std::exchange(*hasStarted, true))
      kill(engine, SIGTERM);
  };
  std::string last;
  forEachInput(Worker::kCounters, start, [&](StringRef input) {
    // afl-fuzz repeats a new input to calibrate it, but it is new only once.
    if (input != last) {
      last = input.str();
      llvm::fill(worker.counters(), 0);
      Worker::Result result = worker.run(input);
      if (harness.settle(input, result) && result.isNew)
        exitOnError(corpus.add(input));
    }
    llvm::copy(worker.counters(), aflCounters().begin());
  });
}

int main(int argc, char **argv) {
  ArrayRef<const char *> arguments(argv, argc);
  Harness harness(arguments);
  if (!harness.settings.known.empty())
    exitOnError(createStringError(
        "a twin takes no --known: afl-fuzz goes on after any crash"));
  if (getenv("__AFL_SHM_ID"))
    (harness.settings.isWorker() ? fuzzInCampaign : fuzzAlone)(harness);
  std::vector<StringRef> files(arguments.begin() + 1, arguments.end());
  llvm::erase_if(files, [](StringRef word) { return word.starts_with("--"); });
  if (files.empty())
    files.emplace_back("/dev/stdin");
  for (StringRef file : files)
    harness.runHere(exitOnError(readFile(file)), Workspace::Mode::Fresh);
}
