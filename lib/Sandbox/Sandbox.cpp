#include "mlirfuzz/Sandbox/Sandbox.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlirfuzz {

using detail::RawSandbox;

/// A crash may leave state behind that makes all later calls crash.
static constexpr int kMaxCrashes = 500;
/// How often a call is tried if its process is killed.
static constexpr int kAttempts = 3;
/// Enough for a sanitizer's report.
static constexpr size_t kLogLimit = 1 << 18;

// The mailbox holds the messages and says whose turn it is. The socket only
// wakes the other side, so one wake-up too many does no harm.
static bool wake(int socket) {
  return llvm::sys::RetryAfterSignal(-1, send, socket, "", 1, MSG_NOSIGNAL) ==
         1;
}

static bool sleepUntilWoken(int socket) {
  char tokens[16];
  return llvm::sys::RetryAfterSignal(-1, recv, socket, &tokens[0],
                                     sizeof(tokens), 0) > 0;
}

static bool wasKilled(int status) {
  return WIFSIGNALED(status) &&
         !llvm::is_contained(kCrashSignals, WTERMSIG(status));
}

void RawSandbox::Mailbox::put(StringRef text) {
  if (text.size() > sizeof(data))
    exitWithError("a message to or from a sandbox is larger than 64 MiB");
  size = llvm::copy(text, data) - data;
}

RawSandbox::RawSandbox(SandboxOptions options, std::function<Service &()> setUp)
    : options(options), setUp(std::move(setUp)) {
  startTemplate();
}

RawSandbox::~RawSandbox() {
  close(socket);
  kill(templateProcess, SIGKILL);
  waitForChild(templateProcess);
}

void RawSandbox::startTemplate() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
    exitWithError("cannot make a socket: " + llvm::sys::StrError());
  mailbox->state = Mailbox::Done;
  templateProcess = forkChild([&] {
    close(ends[0]);
    return runTemplate(ends[1]);
  });
  close(ends[1]);
  socket = ends[0];
}

int RawSandbox::runTemplate(int socket) {
  // Ctrl-C is for the caller, which may still need answers to stop cleanly.
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_DFL);
  silence(STDIN_FILENO);
  silence(STDOUT_FILENO);
  Service &service = setUp();
  if (options.detail == CrashDetail::Full)
    log.attachTo(STDERR_FILENO);
  else
    silence(STDERR_FILENO);
  while (true) {
    int status =
        waitForChild(forkChild([&] { return serve(service, socket); }));
    if (mailbox->state == Mailbox::Running) {
      Crash &crash = mailbox->crash;
      // Not even the guard's handler could run.
      if (WIFSIGNALED(status) && crash.cause == Crash::None) {
        crash = {};
        crash.cause = Crash::Signal;
        crash.signal = WTERMSIG(status);
      }
      mailbox->ending = wasKilled(status)            ? Ending::Killed
                        : crash.cause == Crash::None ? Ending::Exited
                                                     : Ending::Crashed;
      mailbox->state = Mailbox::Done;
    }
    if (status)
      wake(socket);
  }
}

int RawSandbox::serve(Service &service, int socket) {
  // The destructors of statics belong to the caller's process.
  atexit([] { _exit(1); });
  installGuard(options.detail);
  long startMB = peakMemoryMB();
  for (int crashes = 0;;) {
    while (mailbox->state != Mailbox::Requested)
      if (!sleepUntilWoken(socket))
        _exit(0);
    mailbox->state = Mailbox::Running;
    StringRef request(mailbox->data, std::exchange(mailbox->size, 0));
    bool ended =
        runGuarded([&] { mailbox->put(mailbox->handler(service, request)); },
                   mailbox->seconds, mailbox->crash);
    bool isSound = ended || (mailbox->crash.cause == Crash::Signal &&
                             service.recover() && ++crashes < kMaxCrashes);
    if (static Crash second; !ended && options.detail == CrashDetail::Salvage)
      isSound &= runGuarded([&] { mailbox->put(service.salvage()); },
                            mailbox->seconds, second);
    bool retires = options.oneShot || !isSound ||
                   peakMemoryMB() > startMB + options.growthLimitMB;
    mailbox->ending = ended ? Ending::Answered : Ending::Crashed;
    mailbox->state = Mailbox::Done;
    wake(socket);
    if (retires || !sleepUntilWoken(socket))
      return 0;
  }
}

bool RawSandbox::exchange() {
  mailbox->state = Mailbox::Requested;
  bool isAlive = wake(socket) && sleepUntilWoken(socket);
  while (isAlive && mailbox->state != Mailbox::Done)
    isAlive = sleepUntilWoken(socket);
  return isAlive;
}

Reply<std::string> RawSandbox::call(double seconds, Handler handler,
                                    StringRef request) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    mailbox->handler = handler;
    mailbox->seconds = seconds;
    mailbox->crash.cause = Crash::None;
    mailbox->put(request);
    bool isAlive = exchange();
    Reply<std::string> reply{mailbox->ending};
    if (options.detail == CrashDetail::Full)
      reply.log = log.take(kLogLimit);
    if (!isAlive) {
      // The status is 0 if the template is the child of an ancestor.
      if (int status = waitForChild(templateProcess);
          status && !wasKilled(status) && !options.setUpMayCrash)
        exitWithError("a helper process " + describeEnd(status));
      close(socket);
      startTemplate();
    } else if (reply.ending != Ending::Killed) {
      (reply.ending == Ending::Answered ? reply.answer.emplace()
                                        : reply.salvaged)
          .assign(mailbox->data, mailbox->size);
      if (reply.ending == Ending::Crashed)
        reply.crash = mailbox->crash;
      return reply;
    }
  }
  return {Ending::Killed};
}

} // namespace mlirfuzz
