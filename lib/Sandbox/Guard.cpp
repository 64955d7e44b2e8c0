// llvm::CrashRecoveryContext gives no stack, no stack for its handler to run
// on, and no time limit, so this does without it.

#include "mlirfuzz/Sandbox/Guard.h"

#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/xxhash.h"

#include <csetjmp>
#include <sanitizer/asan_interface.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

// Instrumented functions read this when they start.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __asan_option_detect_stack_use_after_return;

namespace mlirfuzz {

/// One timer ticks with the CPU time, the other with the clock. Ticks are
/// counted, and however long a pause is, it gives only one.
static constexpr long kCPUTickMicroseconds = 10000,
                      kClockTickMicroseconds = 250000;

namespace {
struct State {
  Crash *crash;
  CrashDetail detail;
  volatile bool active, handling, probing;
  volatile long cpuTicks, cpuTickLimit, idleTicks, idleTickLimit;
  sigjmp_buf resume;
  uintptr_t stackTop, stackLimit;
};
} // namespace

static State state;

static rusage ownUsage() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage;
}

long peakMemoryMB() { return ownUsage().ru_maxrss / 1024; }

void watchReturnedFrames(bool on) {
  static const int wanted = __asan_option_detect_stack_use_after_return;
  __asan_option_detect_stack_use_after_return = on && wanted;
}

static void record(Crash::Cause cause) {
  state.crash->cause = cause;
  // If this crashes too, what it has copied so far must do.
  if (!std::exchange(state.probing, true))
    state.crash->probe.take();
  state.active = false;
}

[[noreturn]] static void leave() {
  if (state.crash->cause == Crash::Signal ||
      state.detail == CrashDetail::Salvage)
    siglongjmp(state.resume, 1);
  _exit(1);
}

static void onSignal(int number, siginfo_t *info, void *) {
  // What another process has sent is no crash.
  if (info->si_code <= 0 && info->si_pid != getpid())
    raise(SIGKILL);
  if (!state.active)
    _exit(1);
  Crash &crash = *state.crash;
  // If unwinding a smashed stack crashes too, the frames so far must do.
  if (!std::exchange(state.handling, true)) {
    auto address = reinterpret_cast<uintptr_t>(info->si_addr);
    constexpr uintptr_t slack = 1 << 20;
    bool overflows = number == SIGSEGV && address < state.stackTop &&
                     address + slack > state.stackTop - state.stackLimit;
    crash.cause = overflows ? Crash::StackOverflow : Crash::Signal;
    crash.signal = number;
    // Unwinding is most of what a crash costs, and a key needs few frames.
    crash.stack.capture(overflows || state.detail == CrashDetail::Full
                            ? Stack::kCapacity
                            : Crash::kDetailFrames + 8);
  }
  record(crash.cause == Crash::None ? Crash::Signal : crash.cause);
  leave();
}

/// The callers that all samples share lead to the loop that does not end.
static void sampleStack() {
  static Stack sample;
  state.handling = true;
  sample.capture();
  if (state.crash->stack.frames().empty())
    state.crash->stack = sample;
  else
    state.crash->stack.keepCommonCallers(sample);
  state.handling = false;
}

static void onCPUTick(int) {
  if (!state.active || state.handling)
    return;
  state.cpuTicks = state.cpuTicks + 1;
  bool isOutOfMemory = peakMemoryMB() > kMemoryLimitMB;
  bool isOver = isOutOfMemory || state.cpuTicks > state.cpuTickLimit;
  if (isOver || state.cpuTicks > (state.detail == CrashDetail::Full ? 5 : 2))
    sampleStack();
  if (!isOver)
    return;
  record(isOutOfMemory ? Crash::OutOfMemory : Crash::Hang);
  leave();
}

/// A deadlock uses no CPU time. It shows as ticks between which the process has
/// gone to sleep of its own accord, has not waited for the disk, and has done
/// next to nothing.
static void onClockTick(int) {
  static rusage before;
  static long cpuTicksBefore;
  rusage usage = ownUsage();
  bool wasIdle = usage.ru_nvcsw > before.ru_nvcsw &&
                 usage.ru_majflt == before.ru_majflt &&
                 state.cpuTicks - cpuTicksBefore <= 2;
  before = usage;
  cpuTicksBefore = state.cpuTicks;
  state.idleTicks = wasIdle ? state.idleTicks + 1 : 0;
  if (!state.active || state.idleTicks <= state.idleTickLimit)
    return;
  if (!state.handling) {
    state.crash->stack.clear();
    sampleStack();
  }
  record(Crash::Hang);
  leave();
}

// AddressSanitizer calls this before it prints a report and exits.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __asan_on_error() {
  if (!state.active)
    return;
  state.handling = true;
  state.crash->stack.capture();
  state.crash->errorHash =
      llvm::xxh3_64bits(StringRef(__asan_get_report_description()));
  record(Crash::Sanitizer);
  if (state.detail != CrashDetail::Full)
    leave();
}

static void startTimer(int timer, int signal, long microseconds,
                       void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
  itimerval interval{{0, microseconds}, {0, microseconds}};
  setitimer(timer, &interval, nullptr);
}

void installGuard(CrashDetail detail) {
  state.detail = detail;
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
  for (int number : kCrashSignals) {
    // A jump from the other stack makes ASan read /proc/self/maps.
    action.sa_flags =
        SA_SIGINFO | SA_NODEFER | (number == SIGSEGV ? SA_ONSTACK : 0);
    sigaction(number, &action, nullptr);
  }
  startTimer(ITIMER_PROF, SIGPROF, kCPUTickMicroseconds, onCPUTick);
  startTimer(ITIMER_REAL, SIGALRM, kClockTickMicroseconds, onClockTick);
  __asan_set_error_report_callback(nullptr);
  __sanitizer_set_death_callback([] { _exit(1); });
}

bool runGuarded(function_ref<void()> work, double seconds, Crash &crash) {
  const void *prettyStack = llvm::SavePrettyStackState();
  crash.cause = Crash::None;
  crash.errorHash = crash.signal = 0;
  crash.stack.clear();
  state.crash = &crash;
  state.cpuTicks = 0;
  state.idleTicks = 0;
  state.cpuTickLimit = static_cast<long>(seconds * 1e6) / kCPUTickMicroseconds;
  state.idleTickLimit =
      static_cast<long>((2 + 3 * seconds) * 1e6) / kClockTickMicroseconds;
  state.handling = false;
  state.probing = false;
  if (sigsetjmp(state.resume, /*savemask=*/0)) {
    llvm::RestorePrettyStackState(prettyStack);
    // The jump may come out of a timer's handler, where its signal is blocked.
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGPROF);
    sigaddset(&ticks, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &ticks, nullptr);
    return false;
  }
  state.active = true;
  work();
  state.active = false;
  return true;
}

} // namespace mlirfuzz
