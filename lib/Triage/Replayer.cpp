#include "mlirfuzz/Triage/Replayer.h"

#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Runtime/Coverage.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Diagnose.h"

#include "llvm/Support/Path.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>

namespace mlirfuzz {

double hangSeconds(const Case &testCase) {
  return 3 + static_cast<double>(testCase.body.size()) * 2e-5;
}

std::string Replay::summary() const {
  if (fault)
    return fault->title;
  if (wasKilled)
    return "not checked: its process was killed each time, perhaps for lack of "
           "memory";
  std::string reason =
      printable(StringRef(error).split('\n').first.take_front(300));
  switch (stage) {
  case Stage::Done:
    return "runs without a fault";
  case Stage::Setup:
    return "not run: " + reason;
  case Stage::Parse:
    return "does not parse: " + reason;
  case Stage::Verify:
    return "does not verify: " + reason;
  case Stage::Print:
    return "writing the output fails cleanly: " + reason;
  case Stage::Translate:
    return "the translation fails cleanly: " + reason;
  default:
    return "a pass fails cleanly: " + reason;
  }
}

struct Replayer::Answer {
  Outcome outcome;
  /// Then the log has LeakSanitizer's report.
  bool leaks = false;
  std::vector<std::string> prebuilt;

  void fields(this auto &self, auto visit) {
    visit("outcome", self.outcome);
    visit("leaks", self.leaks);
    visit("prebuilt", self.prebuilt);
  }
};

class Replayer::Fresh : public Service {
public:
  Answer run(const Case &testCase, bool keepOutput, Scrutiny scrutiny) {
    Outcome outcome = executeAlone(
        testCase, {.keepOutput = keepOutput, .scrutiny = scrutiny});
    bool leaks = !outcome.fault && __lsan_do_recoverable_leak_check();
    return {std::move(outcome), leaks};
  }

  Answer checkOutput(const Case &testCase, StringRef output) {
    return {executeAlone(
        testCase, {.scrutiny = Scrutiny::Full, .foreignOutput = output})};
  }

  Answer runShaken(const Case &testCase, unsigned shake, Scrutiny scrutiny) {
    Random random(shake);
    std::vector<std::string> clutter(shake ? random.below(2000) : 0);
    for (std::string &piece : clutter)
      piece.assign(random.below(size_t(16) << random.below(9)),
                   static_cast<char>(random.bits()));
    // What is freed comes back at once, with its contents.
    clutter.resize(clutter.size() / 2);
    if (shake)
      __sanitizer_purge_allocator();
    return run(testCase, /*keepOutput=*/false, scrutiny);
  }

  Answer survey(const Case &testCase, bool keepOutput) {
    Workspace workspace(testCase);
    ExecuteOptions options;
    options.keepOutput = keepOutput;
    // Loading a dialect calls into each library that extends it. A second run
    // loads none.
    Answer answer{execute(workspace, testCase, options)};
    isWatching = true;
    if (!answer.outcome.fault)
      llvm::append_range(answer.prebuilt, prebuiltLibrariesRunBy([&] {
                           execute(workspace, testCase);
                         }));
    isWatching = false;
    answer.outcome.fault.reset();
    return answer;
  }
  bool recover() override { return !isWatching; }

  /// The addresses of the edges that the case runs.
  std::vector<uintptr_t> listEdges(const Case &testCase) {
    llvm::fill(coverageCounters(), 0);
    executeAlone(testCase);
    std::vector<uintptr_t> addresses;
    for (Feature feature : takeFeatures())
      addresses.push_back(coveragePoints()[edgeOf(feature)].address);
    return addresses;
  }

private:
  bool isWatching = false;

  static Outcome executeAlone(const Case &testCase,
                              const ExecuteOptions &options = {}) {
    Workspace workspace(testCase);
    Outcome outcome = execute(workspace, testCase, options);
    // For a crash while the context is destroyed.
    probe().stage = outcome.stage;
    return outcome;
  }
};

class Replayer::Warm : public Service {
public:
  Answer run(const Case &testCase, Scrutiny scrutiny) {
    return {execute(workspace, testCase, {.scrutiny = scrutiny})};
  }
  bool recover() override { return workspace.recover(); }

private:
  Workspace workspace{Workspace::Mode::Reused};
};

static SandboxOptions freshOptions() {
  // Registering takes longer than most runs, and runs nothing.
  PassCatalog::get();
  return {CrashDetail::Full, /*oneShot=*/true};
}

Replayer::Replayer() : fresh(freshOptions()) {}

Replay Replayer::interpret(Reply<Answer> reply) {
  if (reply.ending == Ending::Killed)
    return {{}, /*wasKilled=*/true};
  // MLIR exits on some errors of its user.
  if (reply.ending == Ending::Exited)
    return {
        {Stage::Pass,
         "MLIR exits: " + StringRef(reply.log).trim().take_back(200).str()}};
  Replay replay;
  if (reply.crash && !reply.crash->isInMLIR())
    return {{Stage::Setup,
             "the format's own reader, which is not part of MLIR, " +
                 std::string(reply.crash->cause == Crash::Hang ? "hangs"
                                                               : "crashes") +
                 " on it"}};
  if (reply.crash) {
    replay.fault = diagnoseCrash(*reply.crash, reply.log, symbolizer);
    replay.stage = replay.fault->activity.stage;
    for (uintptr_t address : reply.crash->stack.frames())
      if (StringRef library = prebuiltLibraryAt(address); !library.empty())
        replay.prebuilt.emplace(library);
    return replay;
  }
  replay = {std::move(reply.answer->outcome)};
  if (reply.answer->leaks)
    replay.fault = diagnoseLeak(replay.stage, reply.log, symbolizer);
  return replay;
}

static bool isInWrongCodeOracle(const std::optional<Crash> &crash) {
  return crash && crash->probe.activity().oracle == kWrongCodeOracle;
}

static const ResultCheck kOracleHasFailed{
    .wasAsked = true, .gap = "the check itself crashes or takes too long"};

Replay Replayer::withScrutiny(function_ref<Reply<Answer>(Scrutiny)> run) {
  Reply<Answer> reply = run(scrutiny);
  // Passes need not expect that their rewrites are left out.
  if (isInWrongCodeOracle(reply.crash))
    reply = run(Scrutiny::WithoutBisecting);
  if (!isInWrongCodeOracle(reply.crash))
    return interpret(std::move(reply));
  Replay replay = interpret(run(Scrutiny::None));
  replay.results = kOracleHasFailed;
  return replay;
}

Replay Replayer::checkOutput(const Case &testCase, StringRef output) {
  std::optional<Answer> answer =
      fresh.call(hangSeconds(testCase), &Fresh::checkOutput, testCase, output)
          .answer;
  return {answer ? std::move(answer->outcome)
                 : Outcome{.results = kOracleHasFailed}};
}

Replay Replayer::replay(const Case &testCase, double seconds, bool keepOutput) {
  return withScrutiny([&](Scrutiny level) {
    return fresh.call(seconds, &Fresh::run, testCase, keepOutput, level);
  });
}

Replay Replayer::replayShaken(const Case &testCase, double seconds,
                              unsigned shake) {
  return withScrutiny([&](Scrutiny level) {
    return fresh.call(seconds, &Fresh::runShaken, testCase, shake, level);
  });
}

std::optional<Libraries> Replayer::findPrebuilt(const Case &testCase) {
  Reply<Answer> reply =
      fresh.call(3 * hangSeconds(testCase), &Fresh::survey, testCase, false);
  if (reply.ending == Ending::Killed)
    return std::nullopt;
  return reply.answer ? Libraries(std::from_range, reply.answer->prebuilt)
                      : Libraries();
}

Replay Replayer::survey(const Case &testCase, bool keepOutput) {
  if (!surveyor)
    surveyor.emplace(SandboxOptions{});
  auto answer =
      surveyor
          ->call(hangSeconds(testCase), &Fresh::survey, testCase, keepOutput)
          .answer;
  if (!answer)
    return {};
  return {
      std::move(answer->outcome), false, {std::from_range, answer->prebuilt}};
}

Replay Replayer::tryQuickly(const Case &testCase, double seconds) {
  if (!warm)
    warm.emplace(SandboxOptions{CrashDetail::Full});
  return withScrutiny([&](Scrutiny level) {
    return warm->call(seconds, &Warm::run, testCase, level);
  });
}

std::optional<bool> Replayer::reaches(const Case &testCase,
                                      const Blame &blame) {
  using llvm::sys::path::filename;
  auto addresses =
      fresh.call(hangSeconds(testCase), &Fresh::listEdges, testCase).answer;
  if (!addresses)
    return std::nullopt;
  // A project's files may have moved with its checkout. MLIR's have not.
  auto isSameFile = [&](StringRef file) {
    return blame.file.empty() || file == blame.file ||
           (file.starts_with("/") && filename(file) == filename(blame.file));
  };
  for (uintptr_t address : *addresses)
    for (const Frame &frame : symbolizer.lookup(locateAddress(address)))
      if (frame.function == blame.function && isSameFile(frame.file))
        return true;
  return false;
}

} // namespace mlirfuzz
