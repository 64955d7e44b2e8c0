// Calls the methods of a service, which may crash or hang, in a child process.
//
// A template process sets the service up once and forks a server whenever there
// is none. The server answers calls until it dies or has grown. The caller's
// own process never runs the service, so nothing there can be damaged.
//
//   struct Parser : Service { bool parses(StringRef text); };
//   Sandbox<Parser> sandbox({});
//   Reply<bool> reply = sandbox.call(/*seconds=*/1, &Parser::parses, text);

#ifndef MLIRFUZZ_SANDBOX_SANDBOX_H
#define MLIRFUZZ_SANDBOX_SANDBOX_H

#include "mlirfuzz/Sandbox/Guard.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Shared.h"
#include "mlirfuzz/Support/Wire.h"

#include <atomic>
#include <functional>

namespace mlirfuzz {

/// What runs in a sandbox.
class Service {
public:
  virtual ~Service() = default;
  /// Runs after a signal, and returns whether the server can go on.
  virtual bool recover() { return true; }
  /// With CrashDetail::Salvage, runs after any crash. The result is in the
  /// reply.
  virtual std::string salvage() { return ""; }
};

struct SandboxOptions {
  /// With Full, replies also have what was written to standard error.
  CrashDetail detail = CrashDetail::Key;
  /// Whether each call gets a server that has run nothing before.
  bool oneShot = false;
  /// Crashes leak, and contexts never shrink. A server retires after this.
  long growthLimitMB = 400;
  /// Whether to set up again after a crash in the set-up. Else that is an
  /// error.
  bool setUpMayCrash = false;
};

enum class Ending : uint8_t {
  Answered,
  Crashed,
  /// The service has called exit().
  Exited,
  /// Somebody else has killed each of several attempts. That says nothing about
  /// the call.
  Killed
};

template <typename Answer>
struct Reply {
  Ending ending;
  /// These are set if it has answered, and if it has crashed.
  std::optional<Answer> answer;
  std::optional<Crash> crash;
  std::string log, salvaged;
};

namespace detail {
/// The part of Sandbox that deals in bytes.
class RawSandbox {
public:
  using Handler = std::string (*)(Service &, StringRef request);

  RawSandbox(SandboxOptions options, std::function<Service &()> setUp);
  RawSandbox(const RawSandbox &) = delete;
  ~RawSandbox();

  Reply<std::string> call(double seconds, Handler handler, StringRef request);

private:
  struct Mailbox {
    enum State : uint8_t { Done, Requested, Running };
    std::atomic<State> state;
    Ending ending;
    Handler handler;
    double seconds;
    Crash crash;
    size_t size;
    char data[size_t(64) << 20];

    void put(StringRef text);
  };

  void startTemplate();
  int runTemplate(int socket);
  int serve(Service &service, int socket);
  /// Returns false if the template process is gone.
  bool exchange();

  SandboxOptions options;
  std::function<Service &()> setUp;
  Shared<Mailbox> mailbox;
  Capture log;
  int socket = -1;
  pid_t templateProcess = 0;
};
} // namespace detail

template <typename S>
class Sandbox {
public:
  /// `setUp` runs in the template process. By default the
  /// service is made there.
  explicit Sandbox(SandboxOptions options,
                   std::function<S &()> setUp = makeService)
      : raw(options, std::move(setUp)) {}

  /// Calls `method` with at most `seconds` of CPU time. Its arguments and its
  /// answer must suit Wire.h.
  template <typename Answer, typename... Parameters>
  Reply<Answer> call(double seconds, Answer (S::*method)(Parameters...),
                     const std::decay_t<Parameters> &...arguments) {
    // The server is a fork of this program, so pointers to code hold there.
    auto handler = [](Service &service, StringRef request) {
      WireReader reader(request);
      auto method = reader.take<Answer (S::*)(Parameters...)>();
      std::tuple<S &, std::decay_t<Parameters>...> values{
          static_cast<S &>(service),
          reader.take<std::decay_t<Parameters>>()...};
      return toWire(std::apply(method, std::move(values)));
    };
    Reply<std::string> reply =
        raw.call(seconds, handler, toWire(method, arguments...));
    std::optional<Answer> answer;
    if (reply.answer)
      answer = WireReader(*reply.answer).take<Answer>();
    return {reply.ending, std::move(answer), reply.crash, std::move(reply.log),
            std::move(reply.salvaged)};
  }

private:
  static S &makeService() { return *new S; }

  detail::RawSandbox raw;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SANDBOX_SANDBOX_H
