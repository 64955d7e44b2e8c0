#include "mlirfuzz/Engine/Sandbox.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlirfuzz {

/// A crash may leave state behind that makes all later requests crash.
static constexpr int kMaxCrashes = 500;
/// Enough for the deepest stack and a sanitizer's report.
static constexpr size_t kLogLimit = 1 << 18;

// The mailbox holds the messages. The socket only passes the turn.
static bool passTurn(int socket) {
  return llvm::sys::RetryAfterSignal(-1, send, socket, "", 1, MSG_NOSIGNAL) ==
         1;
}

static bool awaitTurn(int socket) {
  char token;
  return llvm::sys::RetryAfterSignal(-1, recv, socket, &token, 1, 0) == 1;
}

void Sandbox::Mailbox::put(StringRef text) {
  size = std::min(text.size(), sizeof(data));
  std::copy_n(text.begin(), size, data);
}

Sandbox::Sandbox(Service service) : service(std::move(service)) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
    llvm::reportFatalUsageError("cannot make a socket: " +
                                Twine(llvm::sys::StrError()));
  templateProcess = forkChild([&] {
    close(ends[0]);
    return runTemplate(ends[1]);
  });
  close(ends[1]);
  socket = ends[0];
}

Sandbox::~Sandbox() {
  close(socket);
  kill(templateProcess, SIGKILL);
  waitForChild(templateProcess);
}

int Sandbox::runTemplate(int socket) {
  // Ctrl-C is for the caller, which may still need answers to stop cleanly.
  signal(SIGINT, SIG_IGN);
  signal(SIGALRM, SIG_DFL);
  silence(STDIN_FILENO);
  silence(STDOUT_FILENO);
  if (service.setUp)
    service.setUp();
  if (service.keepLog)
    log.attachTo(STDERR_FILENO);
  else
    silence(STDERR_FILENO);
  while (true) {
    int status = waitForChild(forkChild([&] { return serve(socket); }));
    if (mailbox->state != Mailbox::Busy)
      continue;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
      mailbox->crash = {Crash::Hang, 0};
      llvm::errs() << "\nmlirfuzz: cause hang\n";
    }
    mailbox->state = Mailbox::Idle;
    passTurn(socket);
  }
}

int Sandbox::serve(int socket) {
  // The destructors of statics belong to the caller's process.
  atexit([] { _exit(1); });
  installGuard(mailbox->crash, service.keepLog);
  long startMB = peakMemoryMB();
  int crashes = 0;
  for (bool retire = false; !retire && awaitTurn(socket);) {
    mailbox->state = Mailbox::Busy;
    // The guard counts CPU time, which a deadlock does not use.
    alarm(30 + static_cast<unsigned>(10 * mailbox->seconds));
    bool ended = runGuarded(
        [&] { mailbox->put(service.handle({mailbox->data, mailbox->size})); },
        mailbox->seconds);
    bool isDamaged = !ended && service.recover && !service.recover();
    alarm(0);
    mailbox->state = ended ? Mailbox::Answered : Mailbox::Idle;
    crashes += !ended;
    retire = service.oneShot || isDamaged || crashes == kMaxCrashes ||
             peakMemoryMB() > startMB + service.growthLimitMB;
    passTurn(socket);
  }
  return 0;
}

Sandbox::Reply Sandbox::call(StringRef request, double seconds) {
  mailbox->state = Mailbox::Idle;
  mailbox->crash = {};
  mailbox->seconds = seconds;
  mailbox->put(request);
  if (!passTurn(socket) || !awaitTurn(socket))
    llvm::reportFatalUsageError("a helper process was killed");
  Reply reply{std::nullopt, mailbox->crash,
              service.keepLog ? log.take(kLogLimit) : ""};
  if (mailbox->state == Mailbox::Answered)
    reply.answer.emplace(mailbox->data, mailbox->size);
  return reply;
}

} // namespace mlirfuzz
