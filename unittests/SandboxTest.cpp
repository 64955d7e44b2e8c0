#include "mlirfuzz/Engine/Sandbox.h"

#include "gmock/gmock.h"

#include <csignal>
#include <unistd.h>

using namespace mlirfuzz;

static std::string misbehave(StringRef request) {
  static volatile int served = 0;
  if (request == "abort")
    abort();
  if (request == "trap")
    __builtin_trap();
  if (request == "exit")
    exit(3);
  if (request == "kill")
    raise(SIGKILL);
  while (request == "hang")
    served = 0;
  return std::to_string(served = served + 1);
}

static Sandbox::Service service() {
  return {{}, misbehave, {}, /*keepLog=*/true};
}

TEST(Sandbox, KeepsItsServerAfterASignal) {
  Sandbox sandbox(service());
  EXPECT_EQ(sandbox.call("count", 5).answer, "1");
  Sandbox::Reply first = sandbox.call("abort", 5);
  EXPECT_EQ(first.crash.cause, Crash::Signal);
  EXPECT_THAT(first.log, testing::HasSubstr("mlirfuzz: signal 6"));
  EXPECT_EQ(sandbox.call("abort", 5).crash.key, first.crash.key);
  EXPECT_NE(sandbox.call("trap", 5).crash.key, first.crash.key);
  EXPECT_EQ(sandbox.call("count", 5).answer, "2");
}

TEST(Sandbox, ReplacesAServerThatEnds) {
  Sandbox sandbox(service());
  for (auto [request, cause] : {std::pair("hang", Crash::Hang),
                                {"exit", Crash::None},
                                {"kill", Crash::None}}) {
    Sandbox::Reply reply = sandbox.call(request, 0.05);
    EXPECT_FALSE(reply.answer) << request;
    EXPECT_EQ(reply.crash.cause, cause) << request;
    EXPECT_EQ(sandbox.call("count", 5).answer, "1") << request;
  }
}

TEST(Sandbox, OneShotServersShareNothing) {
  Sandbox::Service oneShot = service();
  oneShot.oneShot = true;
  Sandbox sandbox(oneShot);
  for (int round = 0; round < 3; ++round)
    EXPECT_EQ(sandbox.call("count", 5).answer, "1");
}

TEST(Process, MapsInOrderAndReportsErrors) {
  auto square = [](size_t index) -> Expected<std::string> {
    if (index == 50)
      return createStringError("fifty");
    return std::to_string(index * index);
  };
  EXPECT_THAT(llvm::cantFail(mapInProcesses(4, 3, square)),
              testing::ElementsAre("0", "1", "4", "9"));
  EXPECT_EQ(toString(mapInProcesses(100, 2, square).takeError()), "fifty");
}
