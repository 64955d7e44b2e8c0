#include "mlirfuzz/Triage/Replayer.h"

#include "mlirfuzz/Engine/Coverage.h"
#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include <sanitizer/lsan_interface.h>

namespace mlirfuzz {

// A request is one of these and the packed case. The answer to Run is a stage
// and an error, or empty if the log describes a fault.
enum Request : char { Run, ListEdges };

double hangSeconds(const Case &testCase) {
  return 3 + static_cast<double>(testCase.body.size()) * 2e-5;
}

std::string Replay::summary() const {
  if (fault)
    return fault->title;
  if (stage == Stage::Done)
    return "runs without a fault";
  std::string reason =
      printable(StringRef(error).split('\n').first.take_front(300));
  if (stage == Stage::Setup)
    return "not run: " + reason;
  return (stage == Stage::Parse    ? "does not parse: "
          : stage == Stage::Verify ? "does not verify: "
                                   : "a pass fails cleanly: ") +
         reason;
}

static std::string answerFor(const Outcome &outcome) {
  if (!outcome.violation)
    return static_cast<char>(outcome.stage) + outcome.error;
  outcome.violation->print(llvm::errs());
  return "";
}

static std::string runFresh(StringRef request) {
  Case testCase = Case::unpack(request.drop_front());
  std::optional<Workspace> workspace(Workspace::Mode::Fresh);
  llvm::fill(coverageCounters(), 0);
  Outcome outcome = execute(*workspace, testCase);
  if (request[0] == ListEdges) {
    std::string addresses;
    for (Feature feature : takeFeatures())
      addresses += "0x" +
                   llvm::utohexstr(coveragePoints()[edgeOf(feature)].address) +
                   " ";
    return addresses;
  }
  std::string answer = answerFor(outcome);
  probe().stage = outcome.stage;
  workspace.reset();
  if (answer.empty())
    return answer;
  llvm::errs() << "\nmlirfuzz: cause leak\n";
  probe().print(llvm::errs());
  return __lsan_do_recoverable_leak_check() ? "" : answer;
}

static Sandbox::Service freshService() {
  Sandbox::Service service;
  // Registering takes longer than most runs, and runs nothing.
  PassCatalog::get();
  service.handle = runFresh;
  service.keepLog = service.oneShot = true;
  return service;
}

Replayer::Replayer() : fresh(freshService()) {}

Replay Replayer::call(Sandbox &sandbox, const Case &testCase, double seconds) {
  Sandbox::Reply reply =
      sandbox.call(static_cast<char>(Run) + testCase.pack(), seconds);
  if (reply.answer && !reply.answer->empty())
    return {std::nullopt, static_cast<Stage>((*reply.answer)[0]),
            reply.answer->substr(1)};
  // MLIR exits on some errors of its user.
  if (!reply.answer && reply.crash.cause == Crash::None)
    return {std::nullopt, Stage::Pass,
            "MLIR exits: " + StringRef(reply.log).trim().take_back(200).str()};
  Fault fault = readCrashLog(reply.log, symbolizer);
  Stage stage = fault.stage;
  return {std::move(fault), stage, ""};
}

Replay Replayer::replay(const Case &testCase, double seconds) {
  return call(fresh, testCase, seconds);
}

Replay Replayer::tryQuickly(const Case &testCase, double seconds) {
  if (!warm)
    warm.emplace(Sandbox::Service{
        [this] { warmWorkspace.emplace(Workspace::Mode::Reused); },
        [this](StringRef request) {
          return answerFor(
              execute(*warmWorkspace, Case::unpack(request.drop_front())));
        },
        [this] { return warmWorkspace->recover(); }, /*keepLog=*/true});
  return call(*warm, testCase, seconds);
}

bool Replayer::reaches(const Case &testCase, StringRef function) {
  std::string addresses =
      fresh
          .call(static_cast<char>(ListEdges) + testCase.pack(),
                hangSeconds(testCase))
          .answer.value_or("");
  std::string module = programPath() + "+";
  for (StringRef address : llvm::split(StringRef(addresses).rtrim(), ' '))
    for (const Frame &frame : symbolizer.lookup(module + address.str()))
      if (frame.function == function)
        return true;
  return false;
}

} // namespace mlirfuzz
