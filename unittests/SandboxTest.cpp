#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Support/Parallel.h"
#include "mlirfuzz/Support/Program.h"

#include "gmock/gmock.h"

#include <unistd.h>

using namespace mlirfuzz;
using testing::ElementsAre;

namespace {
struct Unruly : Service {
  /// Answers with the number of calls that this server has answered.
  int behave(StringRef how) {
    if (how == "abort")
      abort();
    if (how == "trap")
      __builtin_trap();
    if (how == "exit")
      exit(3);
    if (how == "kill")
      raise(SIGKILL);
    while (how == "hang")
      served = 0;
    while (how == "deadlock")
      pause();
    served = served + 1;
    return served;
  }
  std::vector<std::string> repeat(const std::optional<std::string> &text,
                                  size_t count) {
    return {count, text.value_or("none")};
  }
  std::string salvage() override { return "saved"; }

  volatile int served = 0;
};
} // namespace

TEST(Sandbox, PassesTypedArgumentsAndAnswers) {
  Sandbox<Unruly> sandbox({});
  EXPECT_THAT(*sandbox.call(5, &Unruly::repeat, "a", 2).answer,
              ElementsAre("a", "a"));
  EXPECT_THAT(*sandbox.call(5, &Unruly::repeat, std::nullopt, 1).answer,
              ElementsAre("none"));
}

TEST(Sandbox, KeepsItsServerAfterASignal) {
  Sandbox<Unruly> sandbox({});
  auto call = [&](StringRef how) {
    return sandbox.call(5, &Unruly::behave, how);
  };
  EXPECT_EQ(call("well").answer, 1);
  std::optional<Crash> first = call("abort").crash;
  ASSERT_TRUE(first);
  EXPECT_EQ(first->cause, Crash::Signal);
  EXPECT_EQ(first->signal, SIGABRT);
  EXPECT_EQ(call("abort").crash->key().whole(), first->key().whole());
  EXPECT_NE(call("trap").crash->key().whole(), first->key().whole());
  EXPECT_EQ(call("well").answer, 2);
}

TEST(Sandbox, SaysHowAServerHasEndedAndReplacesIt) {
  Sandbox<Unruly> sandbox({CrashDetail::Salvage});
  for (auto [how, ending] : {std::pair("hang", Ending::Crashed),
                             {"deadlock", Ending::Crashed},
                             {"exit", Ending::Exited},
                             {"kill", Ending::Killed}}) {
    Reply<int> reply = sandbox.call(0.05, &Unruly::behave, how);
    EXPECT_EQ(reply.ending, ending) << how;
    EXPECT_EQ(reply.crash && reply.crash->cause == Crash::Hang &&
                  reply.salvaged == "saved",
              ending == Ending::Crashed)
        << how;
    EXPECT_EQ(sandbox.call(5, &Unruly::behave, "well").answer, 1) << how;
  }
}

TEST(Sandbox, OneShotServersShareNothing) {
  Sandbox<Unruly> sandbox({CrashDetail::Key, /*oneShot=*/true});
  for (int round = 0; round < 3; ++round)
    EXPECT_EQ(sandbox.call(5, &Unruly::behave, "well").answer, 1);
}

TEST(Parallel, MapsInOrderAndReportsErrors) {
  auto square = [](size_t index) -> Expected<size_t> {
    if (index == 50)
      return createStringError("fifty");
    return index * index;
  };
  EXPECT_THAT(llvm::cantFail(mapInProcesses<size_t>({4, 3}, square)),
              ElementsAre(0, 1, 4, 9));
  EXPECT_EQ(toString(mapInProcesses<size_t>({100, 2}, square).takeError()),
            "fifty");
}

TEST(Program, SaysHowItHasEnded) {
  auto run = [](const std::string &script) {
    return runProgram({{"/bin/sh", "-c", script},
                       {"NAME=value"},
                       "input",
                       /*keepOutput=*/true,
                       /*cpuSeconds=*/1});
  };
  ProgramResult result = run("cat; echo $NAME >&2; exit 3");
  EXPECT_EQ(std::tie(result.ending, result.code, result.output, result.errors),
            std::tuple(ProgramResult::Exited, 3, "input", "value\n"));
  EXPECT_EQ(run("kill -SEGV $$").ending, ProgramResult::Crashed);
  EXPECT_EQ(run("sh -c 'kill -ABRT $$'; exit $?").ending,
            ProgramResult::Crashed);
  EXPECT_EQ(run("kill -KILL $$").ending, ProgramResult::Killed);
  EXPECT_EQ(run("while :; do :; done").ending, ProgramResult::OutOfTime);
  EXPECT_EQ(runProgram({{"/nowhere"}}).ending, ProgramResult::NotStarted);
}
