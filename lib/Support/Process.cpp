#include "mlirfuzz/Support/Process.h"

#include "mlirfuzz/Support/Shared.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <fcntl.h>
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
    llvm::reportFatalUsageError("cannot start a process: " +
                                Twine(llvm::sys::StrError()));
  if (child > 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  _exit(getppid() == parent ? body() : 1);
}

int waitForChild(pid_t child) {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status;
}

void silence(int descriptor) {
  int null = open("/dev/null", O_RDWR);
  dup2(null, descriptor);
  close(null);
}

Expected<std::vector<std::string>>
mapInProcesses(size_t count, unsigned jobs,
               function_ref<Expected<std::string>(size_t)> work) {
  struct Header {
    size_t index, size;
    bool failed;
  };
  Shared<std::atomic<size_t>> next;
  std::vector<Capture> outputs(std::min<size_t>(jobs, count));
  std::vector<pid_t> children;
  children.reserve(outputs.size());
  for (const Capture &output : outputs)
    children.push_back(forkChild([&] {
      int descriptor = dup(STDIN_FILENO);
      output.attachTo(descriptor);
      llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
      for (size_t index; (index = (*next)++) < count;) {
        Expected<std::string> result = work(index);
        bool failed = !result;
        std::string text = failed ? toString(result.takeError()) : *result;
        Header header{index, text.size(), failed};
        stream.write(reinterpret_cast<char *>(&header), sizeof(header)) << text;
        if (failed)
          *next = count;
      }
      return 0;
    }));

  bool died = false;
  for (pid_t child : children)
    died |= waitForChild(child) != 0;
  if (died)
    return createStringError("a helper process was killed");
  std::vector<std::string> results(count);
  for (const Capture &output : outputs) {
    std::string data = output.take();
    for (size_t at = 0; at < data.size();) {
      Header header;
      memcpy(&header, &data[at], sizeof(header));
      results[header.index] = data.substr(at + sizeof(header), header.size);
      if (header.failed)
        return createStringError(results[header.index]);
      at += sizeof(header) + header.size;
    }
  }
  return results;
}

Capture::Capture() : descriptor(memfd_create("mlirfuzz", MFD_CLOEXEC)) {
  fcntl(descriptor, F_SETFL, O_APPEND);
}

Capture::~Capture() { close(descriptor); }

void Capture::attachTo(int target) const { dup2(descriptor, target); }

std::string Capture::take(size_t limit) const {
  size_t size = lseek(descriptor, 0, SEEK_END);
  std::string text(std::min(size, limit), '\0');
  text.resize(
      std::max<ssize_t>(0, pread(descriptor, text.data(), text.size(),
                                 static_cast<off_t>(size - text.size()))));
  std::ignore = ftruncate(descriptor, 0);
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
