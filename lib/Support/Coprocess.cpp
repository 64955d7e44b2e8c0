#include "mlirfuzz/Support/Coprocess.h"

#include "mlirfuzz/Support/Process.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <sys/socket.h>
#include <unistd.h>

namespace mlirfuzz {

void Coprocess::start() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
    exitWithError("cannot make a socket: " + llvm::sys::StrError());
  process = forkChild([&] {
    // Ctrl-C is for the caller, which may still need answers to stop cleanly.
    signal(SIGINT, SIG_IGN);
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execv(words[0].c_str(), toArgv(words).data());
    return 2;
  });
  close(ends[1]);
  answers = fdopen(ends[0], "r");
}

void Coprocess::stop() {
  if (!process)
    return;
  fclose(answers);
  kill(process, SIGKILL);
  waitForChild(std::exchange(process, 0));
}

Expected<llvm::json::Value> Coprocess::ask(const llvm::json::Value &question) {
  if (!process)
    start();
  std::string text = llvm::formatv("{0}\n", question);
  for (StringRef rest = text; !rest.empty();) {
    ssize_t sent = llvm::sys::RetryAfterSignal(
        -1, send, fileno(answers), rest.data(), rest.size(), MSG_NOSIGNAL);
    rest = sent < 0 ? "" : rest.drop_front(sent);
  }
  char *line = nullptr;
  auto release = llvm::scope_exit([&] { free(line); });
  if (size_t room = 0; getline(&line, &room, answers) > 0)
    return llvm::json::parse(line);
  stop();
  return createStringError(words[0] + " has ended without an answer");
}

} // namespace mlirfuzz
