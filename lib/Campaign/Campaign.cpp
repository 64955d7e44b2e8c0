#include "mlirfuzz/Campaign/Campaign.h"

#include "mlirfuzz/Campaign/History.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Campaign/Seeds.h"
#include "mlirfuzz/Campaign/Workers.h"
#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Triage/Ranking.h"

#include "llvm/Support/FileSystem.h"

#include <cmath>
#include <csignal>
#include <thread>
#include <unistd.h>

namespace mlirfuzz {

/// Of the time for finishing, this much goes to the suspected hangs in the
/// queue at most, and as much to the other faults there.
static constexpr double kShareOfReplays = 0.35;

double CampaignOptions::secondsToFinish() const {
  return seconds > 0 ? std::max(10.0, seconds / 4) : HUGE_VAL;
}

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
  return checkSeeds(settings, targets);
}

/// Shared with the triage process.
static std::atomic<Phase> *phase;

namespace {
class Supervisor {
public:
  Supervisor(const Folder &folder, const CampaignOptions &options,
             const TriageOptions &triage,
             function_ref<void(const CampaignStatus &)> report)
      : folder(folder), options(options), triageOptions(triage),
        history(History::load(folder)), report(report) {
    for (const std::string &id : folder.store().ids())
      ids.insert(id);
  }

  /// Fuzzes until the end, or until the triage process fails.
  Error fuzz(pid_t triage);
  /// Reports the status; returns whether the finding that ends the run has
  /// come.
  Expected<bool> observe();

  const double start = now();
  int64_t inputs = 0;
  std::set<int64_t> changedLines;

private:
  const Folder &folder;
  const CampaignOptions &options;
  const TriageOptions &triageOptions;
  History history;
  function_ref<void(const CampaignStatus &)> report;
  llvm::StringSet<> ids;
  std::map<std::string, double> yields, nearness;
  std::map<std::string, int64_t> inputsOfWorker;
  double lastFinding = start, lastObserved = start;
};
} // namespace

Expected<bool> Supervisor::observe() {
  CampaignStatus status;
  bool isReached = false;
  double factor = fade(now() - std::exchange(lastObserved, now()));
  for (auto &entry : yields)
    entry.second *= factor;
  Store store = folder.store();
  for (const std::string &id : store.ids()) {
    if (!ids.insert(id).second)
      continue;
    if (std::optional<Finding> finding = store.load(id)) {
      lastFinding = now();
      yields[finding->origin.target] += worthOf(*finding);
      if (!triageOptions.concerns(*finding))
        continue;
      isReached |= !options.until.empty() &&
                   StringRef(finding->fault.title).contains(options.until);
      status.news.push_back(std::move(*finding));
    }
  }
  status.seconds = now() - start;
  status.secondsSinceFinding = now() - lastFinding;
  status.findings = ids.size();
  status.edges = ReachedEdges::read(folder.edges()).count;
  status.workers = readWorkerStatistics(folder);
  for (const auto &[name, worker] : status.workers) {
    // A worker that has been restarted counts from 0.
    int64_t before = std::exchange(inputsOfWorker[name], worker.inputs);
    inputs += worker.inputs - (worker.inputs < before ? 0 : before);
    changedLines.insert_range(worker.changedLines);
    // With an aim, the time goes to the targets that come near the change.
    double &near = nearness[StringRef(name).split('.').first.str()];
    near = std::max(near, 2000 * worker.closeness * worker.closeness);
  }
  status.inputs = inputs;
  report(status);
  if (Error error = history.add(
          {status.seconds, status.inputs, status.edges, status.findings}))
    return error;
  return isReached;
}

Error Supervisor::fuzz(pid_t triage) {
  Workers workers(folder, options.targets, options.engines, options.settings,
                  options.jobs, options.seed);
  double end = options.seconds > 0 ? start + options.seconds : HUGE_VAL;
  auto goesOn = [&] {
    return *phase == Phase::Fuzzing && now() < end && !hasEnded(triage);
  };
  // A fault is of no use before it is replayed. So triage gets a core of its
  // own while it has more to do than it could in the end. A run with a
  // baseline waits for its queue anyway.
  double mostQueued = std::clamp(
      options.secondsToFinish() * kShareOfReplays * options.jobs, 60., 300.);
  for (bool sparesCore = false; goesOn();) {
    // The only worker gets every other turn at least.
    sparesCore = !triageOptions.baseline && options.jobs >= coreCount() &&
                 (options.jobs > 1 || !sparesCore) &&
                 secondsQueued(folder) > mostQueued;
    if (Error error = workers.schedule(
            options.settings.aim.empty() ? yields : nearness, sparesCore))
      return error;
    for (double next = now() + 1; now() < next && goesOn();)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Expected<bool> isReached = observe();
    if (!isReached || *isReached)
      return isReached.takeError();
  }
  return Error::success();
}

Expected<CampaignEnd>
runCampaign(const Folder &folder, const CampaignOptions &options,
            const TriageOptions &triage,
            function_ref<void(const CampaignStatus &)> report) {
  std::ignore = llvm::sys::fs::remove_directories(folder.workers());
  if (Error error = makeFolder(folder.workers());
      error || (error = makeFolder(folder.queue())))
    return error;
  Shared<std::atomic<Phase>> shared;
  phase = &*shared;
  for (int number : {SIGINT, SIGTERM})
    signal(number, [](int) { *phase = Phase::Interrupted; });

  Supervisor supervisor(folder, options, triage, report);
  // With a baseline, the verdict waits for the whole queue.
  LastSeconds last =
      triage.baseline
          ? LastSeconds{HUGE_VAL, 120}
          : LastSeconds{options.secondsToFinish() * kShareOfReplays,
                        options.secondsToFinish() * kShareOfReplays};
  Capture problem;
  pid_t triageProcess = forkChild([&] {
    // When the workers have all the cores, triage gets a tenth of the time.
    // Each step of niceness takes a fifth off a process's share.
    // With a baseline, the verdict waits for it.
    if (options.jobs >= coreCount() && !triage.baseline)
      std::ignore = nice(std::max(
          0L, std::lround(std::log(options.jobs / 10.0) / std::log(0.8))));
    // Ctrl-C reaches it through the phase.
    signal(SIGINT, SIG_IGN);
    Error error = triageQueue(folder, triage, *phase, supervisor.start, last);
    int status = error ? 2 : 0;
    llvm::raw_fd_ostream(problem.descriptor(), /*shouldClose=*/false)
        << toString(std::move(error));
    return status;
  });
  Error error = supervisor.fuzz(triageProcess);
  double ended = now();
  Phase fuzzing = Phase::Fuzzing;
  phase->compare_exchange_strong(fuzzing,
                                 error ? Phase::Interrupted : Phase::Ending);
  if (int status = waitForChild(triageProcess); status && !error) {
    std::string cause = problem.take();
    error = createStringError(
        "triage has failed: " +
        (cause.empty() ? "its process " + describeEnd(status) : cause) +
        ". What is stored is whole; run again to resume");
  }
  if (!error)
    error = supervisor.observe().takeError();
  for (int number : {SIGINT, SIGTERM})
    signal(number, SIG_DFL);
  if (error)
    return error;
  return CampaignEnd{*phase == Phase::Interrupted, supervisor.inputs,
                     supervisor.changedLines, ended + options.secondsToFinish(),
                     now() >= ended + last.forFaults};
}

} // namespace mlirfuzz
