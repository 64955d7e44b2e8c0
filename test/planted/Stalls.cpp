// A pass to whose process something happens that is not its fault. Then it
// crashes, if the module has the attribute `planted.crash`.
//
// PLANTED_REPLAY says what happens in the fuzzer, and PLANTED_STOCK in
// planted-opt.

#include "Planted.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <csignal>
#include <fstream>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace mlir;
using namespace planted;

static volatile char sink;

/// How often this has been called before, by any process in this folder.
static int64_t countCall() {
  struct stat status = {};
  stat("calls", &status);
  std::ofstream("calls", std::ios::app) << '.';
  return status.st_size;
}

/// Returns whether the pass goes on to its crash.
static bool undergo(StringRef event) {
  if (event == "kill" || (event == "kill-once" && countCall() == 0))
    raise(SIGKILL);
  if (event == "kill-parent-once" && countCall() == 0) {
    kill(getppid(), SIGKILL);
    pause();
  }
  if (event == "pause-once" && countCall() == 0) {
    std::ofstream("paused") << getpid();
    raise(SIGSTOP);
  }
  // As a program does whose malloc() fails.
  while (event == "grow")
    if (mmap(nullptr, 256 << 20, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) == MAP_FAILED)
      abort();
  return event != "sometimes" || countCall() % 2 == 0;
}

namespace {
struct StallPass : PassWrapper<StallPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StallPass)
  StringRef getArgument() const override { return "planted-stall"; }

  void runOnOperation() override {
#ifdef NDEBUG
    const char *event = std::getenv("PLANTED_STOCK");
#else
    const char *event = std::getenv("PLANTED_REPLAY");
#endif
    if (undergo(event) && getOperation()->hasAttr("planted.crash"))
      sink = *keep(nullptr);
  }
};
} // namespace

static const PassRegistration<StallPass> registration;
