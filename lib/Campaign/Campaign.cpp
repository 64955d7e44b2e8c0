#include "mlirfuzz/Campaign/Campaign.h"

#include "mlirfuzz/Campaign/History.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Campaign/Workers.h"
#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/FileSystem.h"

#include <cmath>
#include <csignal>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace mlirfuzz {

Error CampaignOptions::check() const {
  std::vector<std::string> available = availableTargets();
  if (available.empty())
    return createStringError("there is no mlir-*-fuzzer in " +
                             installedPath("bin") +
                             "; build the harnesses with scripts/build.sh");
  for (const std::string &target : targets)
    if (!llvm::is_contained(available, target))
      return createStringError(
          "unknown target '" + target +
          "': " + installedPath("bin/mlir-" + target + "-fuzzer") +
          " does not exist. The targets that are built are " +
          llvm::join(available, ", "));
  for (const std::string &target : targets)
    for (Engine engine : engines)
      if (Error error = checkEngine(engine, target))
        return error;
  if (settings.defaultSeeds &&
      !llvm::sys::fs::exists(installedPath("share/mlirfuzz/seeds")))
    return createStringError(
        "the default seeds are missing; build them with scripts/build.sh, "
        "or give --no-default-seeds");
  if (Error error = settings.check())
    return error;
  for (const std::string &path : settings.seeds)
    for (const std::string &file : llvm::cantFail(listFiles(path)))
      for (const Input &input : readInputs(file))
        if (!input.testCase)
          llvm::errs() << "warning: " << input.label
                       << " is not a seed: " << printable(input.problem)
                       << "\n";
  return Error::success();
}

/// Shared with the triage process.
static std::atomic<Phase> *phase;

namespace {
class Supervisor {
public:
  Supervisor(const Folder &folder, const CampaignOptions &options,
             History history, function_ref<void(const Progress &)> report)
      : folder(folder), options(options), history(std::move(history)),
        report(report) {
    for (const std::string &id : folder.store().ids())
      ids.insert(id);
  }

  /// Fuzzes until the end, or until the triage process fails.
  Error fuzz(pid_t triage);
  /// Reports progress; returns whether the finding that ends the run has come.
  Expected<bool> observe();

  const double start = now();

private:
  const Folder &folder;
  const CampaignOptions &options;
  History history;
  function_ref<void(const Progress &)> report;
  llvm::StringSet<> ids;
  std::map<std::string, double> yields;
  std::map<std::string, int64_t> inputsOfWorker;
  int64_t inputs = 0;
  double lastFinding = start, lastObserved = start;
};
} // namespace

Expected<bool> Supervisor::observe() {
  Progress progress;
  bool isReached = false;
  double factor = fade(now() - std::exchange(lastObserved, now()));
  for (auto &entry : yields)
    entry.second *= factor;
  Store store = folder.store();
  for (const std::string &id : store.ids()) {
    if (!ids.insert(id).second)
      continue;
    if (std::optional<Finding> finding =
            llvm::expectedToOptional(store.load(id))) {
      lastFinding = now();
      yields[finding->target] += worthOf(*finding);
      isReached |= !options.until.empty() &&
                   StringRef(finding->title).contains(options.until);
      progress.news.push_back(std::move(*finding));
    }
  }
  progress.seconds = now() - start;
  progress.secondsSinceFinding = now() - lastFinding;
  progress.findings = ids.size();
  progress.edges = ReachedEdges::read(folder.edges()).count;
  progress.workers = readWorkerStatistics(folder);
  for (const auto &[name, worker] : progress.workers) {
    // A worker that has been restarted counts from 0.
    int64_t before = std::exchange(inputsOfWorker[name], worker.inputs);
    inputs += worker.inputs - (worker.inputs < before ? 0 : before);
  }
  progress.inputs = inputs;
  report(progress);
  if (Error error = history.add({progress.seconds, progress.inputs,
                                 progress.edges, progress.findings}))
    return error;
  return isReached;
}

Error Supervisor::fuzz(pid_t triage) {
  Workers workers(folder, options.targets, options.engines, options.settings,
                  options.jobs, options.seed);
  double end = options.seconds > 0 ? start + options.seconds : HUGE_VAL;
  auto goesOn = [&] {
    siginfo_t exited{};
    waitid(P_PID, triage, &exited, WEXITED | WNOHANG | WNOWAIT);
    return *phase == Phase::Fuzzing && now() < end && !exited.si_pid;
  };
  while (goesOn()) {
    if (Error error = workers.schedule(yields))
      return error;
    for (double next = now() + 1; now() < next && goesOn();)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Expected<bool> isReached = observe();
    if (!isReached || *isReached)
      return isReached.takeError();
  }
  return Error::success();
}

Expected<bool> runCampaign(const Folder &folder, const CampaignOptions &options,
                           const TriageOptions &triage,
                           function_ref<void(const Progress &)> report) {
  std::ignore = llvm::sys::fs::remove_directories(folder.workers());
  if (Error error = makeFolder(folder.workers());
      error || (error = makeFolder(folder.queue())))
    return error;
  Expected<History> history = History::load(folder);
  if (!history)
    return history.takeError();
  Shared<std::atomic<Phase>> shared;
  phase = &*shared;
  for (int number : {SIGINT, SIGTERM})
    signal(number, [](int) { *phase = Phase::Interrupted; });

  Supervisor supervisor(folder, options, std::move(*history), report);
  Capture problem;
  pid_t triageProcess = forkChild([&] {
    // When the workers have all the cores, triage gets a tenth of the time.
    // Each step of niceness takes a fifth off a process's share.
    if (options.jobs >= coreCount())
      std::ignore = nice(std::max(
          0L, std::lround(std::log(options.jobs / 10.0) / std::log(0.8))));
    // A tool that Ctrl-C killed would look as if it had crashed.
    signal(SIGINT, SIG_IGN);
    problem.attachTo(STDERR_FILENO);
    Error error = triageQueue(folder, triage, *phase, supervisor.start,
                              /*lastSeconds=*/3);
    int status = error ? 2 : 0;
    llvm::errs() << toString(std::move(error));
    return status;
  });
  Error error = supervisor.fuzz(triageProcess);
  Phase fuzzing = Phase::Fuzzing;
  phase->compare_exchange_strong(fuzzing,
                                 error ? Phase::Interrupted : Phase::Ending);
  if (waitForChild(triageProcess) != 0 && !error)
    error = createStringError("triage has failed: " + problem.take(1500));
  if (!error)
    error = supervisor.observe().takeError();
  for (int number : {SIGINT, SIGTERM})
    signal(number, SIG_DFL);
  if (error)
    return error;
  return *phase == Phase::Interrupted;
}

} // namespace mlirfuzz
