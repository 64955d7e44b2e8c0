#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlirfuzz {

pid_t forkChild(function_ref<int()> body) {
  llvm::outs().flush();
  pid_t parent = getpid();
  // fork() would have ASan lock and unlock a million buckets, against threads.
  pid_t child = _Fork();
  if (child < 0)
    exitWithError("cannot start a process: " + Twine(llvm::sys::StrError()));
  if (child > 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  _exit(getppid() == parent ? body() : 2);
}

int waitForChild(pid_t child) {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status;
}

bool hasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) ||
         info.si_pid;
}

std::string describeEnd(int status) {
  if (WIFEXITED(status))
    return "exited with status " + std::to_string(WEXITSTATUS(status));
  return "was killed by " + signalName(WTERMSIG(status)) +
         (WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
}

std::string signalName(int number) {
  const char *name = sigabbrev_np(number);
  return std::string("SIG") + (name ? name : "NAL");
}

void silence(int descriptor) {
  int null = open("/dev/null", O_RDWR);
  dup2(null, descriptor);
  close(null);
}

std::vector<char *> toArgv(ArrayRef<std::string> words) {
  std::vector<char *> argv;
  for (const std::string &word : words)
    argv.push_back(const_cast<char *>(word.c_str()));
  argv.push_back(nullptr);
  return argv;
}

Capture::Capture() : file(memfd_create("mlirfuzz", MFD_CLOEXEC)) {
  if (file < 0)
    exitWithError("cannot make a file in memory: " + llvm::sys::StrError());
  fcntl(file, F_SETFL, O_APPEND);
}

Capture::~Capture() { close(file); }

void Capture::attachTo(int target) const { dup2(file, target); }

std::string Capture::take(size_t limit) const {
  size_t size = lseek(file, 0, SEEK_END);
  std::string text(std::min(size, limit), '\0');
  text.resize(
      std::max<ssize_t>(0, pread(file, text.data(), text.size(),
                                 static_cast<off_t>(size - text.size()))));
  std::ignore = ftruncate(file, 0);
  return text;
}

unsigned coreCount() {
  return llvm::hardware_concurrency().compute_thread_count();
}

double now() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

} // namespace mlirfuzz
