// Runs code that may crash or hang in a warm child process.
//
// A template process does the costly set-up once and forks a server whenever
// there is none. The server answers requests until it dies or has grown. The
// caller's own process never runs that code, so nothing there can be damaged.

#ifndef MLIRFUZZ_ENGINE_SANDBOX_H
#define MLIRFUZZ_ENGINE_SANDBOX_H

#include "mlirfuzz/Engine/Guard.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Shared.h"

#include <functional>

namespace mlirfuzz {

class Sandbox {
public:
  struct Service {
    /// Runs once, in the template process. Must not crash.
    std::function<void()> setUp;
    /// Answers a request, in the server.
    std::function<std::string(StringRef)> handle;
    /// Runs in the server after a crash, and returns whether it can go on.
    std::function<bool()> recover;
    /// Whether replies carry standard error, with a description of any crash.
    bool keepLog = false;
    /// Whether each request gets a server that has run nothing before.
    bool oneShot = false;
    /// Crashes leak, and contexts never shrink. A server retires after this.
    long growthLimitMB = 400;
  };

  struct Reply {
    /// The answer; none after a crash, or if the server called exit().
    std::optional<std::string> answer;
    Crash crash;
    std::string log;
  };

  explicit Sandbox(Service service);
  Sandbox(const Sandbox &) = delete;
  ~Sandbox();

  /// Has `request` answered within `seconds` of CPU time.
  Reply call(StringRef request, double seconds);

private:
  struct Mailbox {
    enum State : uint8_t { Idle, Busy, Answered } state;
    Crash crash;
    double seconds;
    size_t size;
    char data[size_t(64) << 20];

    void put(StringRef text);
  };

  int runTemplate(int socket);
  int serve(int socket);

  Service service;
  Shared<Mailbox> mailbox;
  Capture log;
  int socket = -1;
  pid_t templateProcess = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_SANDBOX_H
