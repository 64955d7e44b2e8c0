#include "mlirfuzz/Support/Program.h"

#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Shared.h"

#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlirfuzz {

static constexpr long kLookMilliseconds = 20;
/// Looks are counted, not timed, so a pause of the machine uses up only one.
static constexpr long kLooksBeforeStalled = 60000 / kLookMilliseconds;

namespace {
struct End {
  ProgramResult::Ending ending = ProgramResult::Killed;
  int code = SIGKILL;
};
} // namespace

static std::string readProcessFile(const Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream("/proc/" + path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// The program may be a script that starts the real one.
static size_t residentPagesOfFamily(StringRef process) {
  size_t pages = 0;
  std::string sizes = readProcessFile(process + "/statm");
  StringRef(sizes).split(' ').second.consumeInteger(10, pages);
  std::string list =
      readProcessFile(process + "/task/" + process + "/children");
  SmallVector<StringRef> children;
  llvm::SplitString(list, children);
  for (StringRef child : children)
    pages += residentPagesOfFamily(child);
  return pages;
}

static End classify(int status, const rusage &usage, unsigned cpuSeconds) {
  // A shell passes a signal on as 128 plus its number.
  int signal =
      WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  if (signal <= 0 || signal >= 32)
    return {ProgramResult::Exited, WEXITSTATUS(status)};
  if (llvm::is_contained(kCrashSignals, signal))
    return {ProgramResult::Crashed, signal};
  timeval used;
  timeradd(&usage.ru_utime, &usage.ru_stime, &used);
  // The kernel enforces the limit by a coarser clock than the one it reports.
  bool usedItsTime =
      used.tv_sec * 1000 + used.tv_usec / 1000 > cpuSeconds * 900;
  return {usedItsTime ? ProgramResult::OutOfTime : ProgramResult::Killed,
          signal};
}

/// Starts the program and watches it. Runs in a process of its own, which is
/// sent SIGTERM when the caller ends.
static End supervise(const ProgramRun &run) {
  sigset_t awaited, none;
  sigemptyset(&none);
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  for (StringRef variable : run.environment)
    setenv(variable.split('=').first.str().c_str(),
           variable.split('=').second.str().c_str(), 1);
  std::vector<char *> argv = toArgv(run.words);
  static volatile int startError = 0;
  // A second fork would copy the sanitizer's page tables again.
  pid_t program = vfork(); // NOLINT(bugprone-unsafe-functions)
  if (program == 0) {
    rlimit cpu{run.cpuSeconds, run.cpuSeconds}, core{0, 0};
    setrlimit(RLIMIT_CPU, &cpu);
    setrlimit(RLIMIT_CORE, &core);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execv(argv[0], argv.data());
    startError = errno;
    _exit(127);
  }
  if (program < 0 || startError)
    return {ProgramResult::NotStarted, program < 0 ? errno : startError};

  std::optional<End> end;
  for (long looks = 0; !end; ++looks) {
    timespec pause{0, kLookMilliseconds * 1000000};
    int status = 0;
    rusage usage;
    if (sigtimedwait(&awaited, nullptr, &pause) == SIGTERM)
      end = {ProgramResult::Killed, SIGTERM};
    else if (wait4(program, &status, WNOHANG, &usage) == program)
      end = classify(status, usage, run.cpuSeconds);
    else if (residentPagesOfFamily(std::to_string(program)) * getpagesize() >
             kProgramMemoryMB << 20)
      end = {ProgramResult::OutOfMemory, 0};
    else if (looks > kLooksBeforeStalled)
      end = {ProgramResult::Stalled, 0};
  }
  kill(-program, SIGKILL);
  return *end;
}

ProgramResult runProgram(const ProgramRun &run) {
  Capture input, output, errors;
  llvm::raw_fd_ostream(input.descriptor(), /*shouldClose=*/false) << run.input;
  lseek(input.descriptor(), 0, SEEK_SET);
  Shared<End> end;
  waitForChild(forkChild([&] {
    // What is sent to the caller's group must not keep this from cleaning up.
    setpgid(0, 0);
    input.attachTo(STDIN_FILENO);
    if (run.keepOutput)
      output.attachTo(STDOUT_FILENO);
    else
      silence(STDOUT_FILENO);
    errors.attachTo(STDERR_FILENO);
    *end = supervise(run);
    return 0;
  }));
  return {end->ending, end->code, output.take(), errors.take()};
}

} // namespace mlirfuzz
