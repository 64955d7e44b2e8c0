// llvm::CrashRecoveryContext gives no stack, no stack for its handler to run
// on, and no time limit, so this does without it.

#include "mlirfuzz/Engine/Guard.h"

#include "mlirfuzz/Execute/Probe.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/xxhash.h"

#include <csetjmp>
#include <csignal>
#include <sanitizer/asan_interface.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

// The end of the program's code. Shared libraries lie above it.
extern "C" char etext;

namespace mlirfuzz {

static constexpr long kTickMicroseconds = 10000;

namespace {
/// Program counters, innermost first.
struct Stack {
  static constexpr size_t kCapacity = 256;
  uintptr_t frames[kCapacity];
  size_t depth, limit;

  ArrayRef<uintptr_t> get() const { return {frames, depth}; }
  void capture(size_t limit = kCapacity);
  void keepCommonCallers(const Stack &other);
};

struct State {
  Crash *record;
  bool describe;
  volatile bool active, handling;
  volatile long ticks, tickLimit;
  sigjmp_buf resume;
  /// The stack of the crash. While time runs out, the loop that takes it.
  Stack stack;
  uintptr_t stackTop, stackLimit;
};
} // namespace

static State state;

void Stack::capture(size_t limit) {
  depth = 0;
  this->limit = limit;
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *argument) {
        auto &stack = *static_cast<Stack *>(argument);
        int interrupted = 0;
        uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        // What came before the interrupted frame is the signal handler.
        if (interrupted)
          stack.depth = 0;
        if (address)
          stack.frames[stack.depth++] = address - !interrupted;
        return stack.depth < stack.limit ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      this);
}

void Stack::keepCommonCallers(const Stack &other) {
  size_t common = 0;
  while (common < depth && common < other.depth &&
         frames[depth - 1 - common] == other.frames[other.depth - 1 - common])
    ++common;
  // The next frame is in the same function in both, at different places.
  size_t kept = std::min(common + 1, depth);
  std::copy_n(frames + depth - kept, kept, frames);
  depth = kept;
}

long peakMemoryMB() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

uint64_t makeFaultKey(StringRef main, StringRef detail) {
  return llvm::xxh3_64bits(main) << kDetailBits |
         llvm::xxh3_64bits(detail) >> (64 - kDetailBits);
}

static bool isInProgram(uintptr_t address) {
  return address < reinterpret_cast<uintptr_t>(&etext);
}

static uint64_t keyOf(Crash::Cause cause) {
  // Ten frames nearly always reach past MLIR's infrastructure to the culprit.
  uint64_t words[11] = {cause};
  size_t count = 1;
  if (cause == Crash::Signal || cause == Crash::Sanitizer) {
    // The sanitizer's own frames come first in its reports.
    for (uintptr_t frame :
         state.stack.get().drop_front(cause == Crash::Sanitizer ? 4 : 0))
      if (isInProgram(frame) && count < std::size(words))
        words[count++] = frame;
  } else {
    // These strike at an arbitrary place, but within one loop.
    words[1] = llvm::xxh3_64bits(probe().pass);
    if (const uintptr_t *loop = llvm::find_if(state.stack.get(), isInProgram);
        cause != Crash::StackOverflow && loop != state.stack.get().end())
      words[2] = reinterpret_cast<uintptr_t>(
          _Unwind_FindEnclosingFunction(reinterpret_cast<void *>(*loop)));
  }
  // A bad fold may show only after the folder has left the stack.
  return makeFaultKey({reinterpret_cast<char *>(words), sizeof(words)},
                      probe().folding ? probe().op : "");
}

static void describe(Crash::Cause cause, const siginfo_t *signal) {
  static constexpr const char *names[] = {
      "", "signal", "stack-overflow", "sanitizer", "hang", "out-of-memory"};
  raw_ostream &os = llvm::errs();
  os << "\nmlirfuzz: cause " << names[cause] << "\n";
  if (signal)
    os << "mlirfuzz: signal " << signal->si_signo << "\nmlirfuzz: address "
       << signal->si_addr << "\n";
  probe().print(os);
  for (auto [index, frame] : llvm::enumerate(state.stack.get())) {
    char module[512] = "";
    void *offset = nullptr;
    void *address = reinterpret_cast<void *>(frame);
    __sanitizer_get_module_and_offset_for_pc(address, module, sizeof(module),
                                             &offset);
    os << llvm::format("    #%zu %p (%s+%p)\n", index, address, module, offset);
  }
}

static void record(Crash::Cause cause, const siginfo_t *signal = nullptr) {
  state.active = false;
  *state.record = {cause, keyOf(cause)};
  if (state.describe)
    describe(cause, signal);
}

static void onSignal(int number, siginfo_t *info, void *) {
  if (!state.active)
    _exit(128 + number);
  // If unwinding a smashed stack crashes too, the frames so far must do.
  static siginfo_t first;
  if (!std::exchange(state.handling, true)) {
    first = *info;
    // Unwinding is most of what a crash costs, and a key needs few frames.
    state.stack.capture(state.describe ? Stack::kCapacity : 18);
  }
  auto address = reinterpret_cast<uintptr_t>(first.si_addr);
  constexpr uintptr_t slack = 1 << 20;
  if (first.si_signo == SIGSEGV && address < state.stackTop &&
      address + slack > state.stackTop - state.stackLimit) {
    record(Crash::StackOverflow);
    _exit(1);
  }
  record(Crash::Signal, &first);
  siglongjmp(state.resume, 1);
}

static void onTick(int) {
  if (!state.active || state.handling)
    return;
  state.ticks = state.ticks + 1;
  bool isOutOfMemory = peakMemoryMB() > kMemoryLimitMB;
  bool isOver = isOutOfMemory || state.ticks > state.tickLimit;
  // The callers that all samples share lead to the loop that does not end.
  if (isOver || state.ticks > (state.describe ? 5 : 2)) {
    static Stack sample;
    state.handling = true;
    sample.capture();
    if (state.stack.depth)
      state.stack.keepCommonCallers(sample);
    else
      state.stack = sample;
    state.handling = false;
  }
  if (!isOver)
    return;
  record(isOutOfMemory ? Crash::OutOfMemory : Crash::Hang);
  _exit(1);
}

// AddressSanitizer calls this before it prints a report and exits.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __asan_on_error() {
  if (!state.active)
    return;
  state.handling = true;
  state.stack.capture();
  record(Crash::Sanitizer);
  if (!state.describe)
    _exit(1);
}

void installGuard(Crash &record, bool describe) {
  state.record = &record;
  state.describe = describe;
  state.stackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  // With the usual limit, whatever the user has set, overflows replay alike.
  rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  state.stackLimit = limit.rlim_cur = std::min<rlim_t>(8 << 20, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);

  static char handlerStack[1 << 18];
  stack_t stack{handlerStack, 0, sizeof(handlerStack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  for (int number : {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) {
    // A jump from the other stack makes ASan read /proc/self/maps.
    action.sa_flags =
        SA_SIGINFO | SA_NODEFER | (number == SIGSEGV ? SA_ONSTACK : 0);
    sigaction(number, &action, nullptr);
  }
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  action.sa_handler = onTick;
  sigaction(SIGPROF, &action, nullptr);
  itimerval timer{{0, kTickMicroseconds}, {0, kTickMicroseconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  __sanitizer_set_death_callback([] { _exit(1); });
}

bool runGuarded(function_ref<void()> work, double seconds) {
  const void *prettyStack = llvm::SavePrettyStackState();
  state.ticks = 0;
  state.tickLimit = static_cast<long>(seconds * 1e6) / kTickMicroseconds;
  state.stack.depth = 0;
  state.handling = false;
  if (sigsetjmp(state.resume, /*savemask=*/0)) {
    llvm::RestorePrettyStackState(prettyStack);
    // A crash of the unwinder jumps out of onTick(), where this is blocked.
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGPROF);
    sigprocmask(SIG_UNBLOCK, &ticks, nullptr);
    return false;
  }
  state.active = true;
  work();
  state.active = false;
  return true;
}

} // namespace mlirfuzz
