#include "mlirfuzz/Campaign/Workers.h"

#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

/// A worker's log starts afresh beyond this many bytes.
static constexpr uint64_t kLogLimit = 1 << 20;

double fade(double seconds) { return std::exp2(-seconds / 60); }

std::map<std::string, WorkerStatistics>
readWorkerStatistics(const Folder &folder) {
  std::map<std::string, WorkerStatistics> all;
  for (const std::string &file : listFolder(folder.workers()))
    if (path::extension(file) == ".json")
      llvm::consumeError(readJSON(file, all[path::stem(file).str()]));
  return all;
}

Workers::Workers(const Folder &folder, ArrayRef<std::string> targets,
                 ArrayRef<Engine> engines, const Settings &settings,
                 unsigned jobs, uint64_t seed)
    : folder(folder), settings(settings), jobs(jobs), seed(seed),
      lastTurn(now()) {
  size_t count =
      std::max(engines.size(), llvm::divideCeil(jobs, targets.size()));
  for (size_t index = 0; index < count; ++index)
    for (const std::string &target : targets) {
      Engine engine = engines[index % engines.size()];
      workers.push_back({{target + (engine == Engine::AFL ? ".afl." : ".") +
                              std::to_string(index),
                          target, engine, count > 1}});
    }
  // With an aim, the first target is the likeliest, and may need all cores.
  for (size_t index = count; index < jobs && !settings.aim.empty(); ++index)
    workers.push_back({{targets[0] + "." + std::to_string(index), targets[0],
                        engines[0], true}});
}

Workers::~Workers() {
  for (WorkerProcess &worker : workers) {
    if (worker.process) {
      kill(-worker.process, SIGKILL);
      kill(worker.process, SIGKILL);
      waitForChild(worker.process);
    }
    std::ignore = fs::remove_directories(folder.workerScratch(worker.name));
  }
}

Error Workers::start(WorkerProcess &worker) {
  ++worker.starts;
  worker.startedAt = now();
  return worker.start(folder, settings, 1 + Random(seed++).below(INT32_MAX))
      .moveInto(worker.process);
}

Error Workers::reap(WorkerProcess &worker) {
  std::string logPath = folder.workerLog(worker.name);
  if (uint64_t size = 0; !fs::file_size(logPath, size) && size > kLogLimit)
    std::ignore = truncate(logPath.c_str(), 0);
  int status = 0;
  if (!worker.process || waitpid(worker.process, &status, WNOHANG) <= 0)
    return Error::success();
  kill(-worker.process, SIGKILL);
  worker.process = 0;
  if (now() - worker.startedAt > 60)
    worker.starts = 0;
  // Status 2 is an error that the worker has explained, such as a full disk.
  bool isKilled = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  if (isKilled ||
      (worker.starts < 3 && !(WIFEXITED(status) && WEXITSTATUS(status) == 2)))
    return Error::success();
  std::string log = llvm::expectedToOptional(readFile(logPath)).value_or("");
  return createStringError("the worker " + worker.name + " has failed: it " +
                           describeEnd(status) + ". The end of " + logPath +
                           ":\n" + StringRef(log).take_back(8000).trim());
}

Error Workers::schedule(const std::map<std::string, double> &yields,
                        bool sparesCore) {
  double seconds = now() - std::exchange(lastTurn, now());
  std::map<std::string, double> time;
  for (WorkerProcess &worker : workers) {
    if (Error error = reap(worker))
      return error;
    worker.recentSeconds =
        worker.recentSeconds * fade(seconds) + worker.running * seconds;
    time[worker.target] += worker.recentSeconds;
  }
  std::vector<WorkerProcess *> order;
  for (WorkerProcess &worker : workers) {
    // Findings a second, hoping for eight more in the next ten seconds.
    auto found = yields.find(worker.target);
    double weight = ((found == yields.end() ? 0 : found->second) + 8) /
                    (time[worker.target] + 10);
    worker.debt += worker.running * seconds / weight;
    order.push_back(&worker);
  }
  llvm::stable_sort(order, [](WorkerProcess *a, WorkerProcess *b) {
    return a->debt < b->debt;
  });
  for (auto [rank, worker] : llvm::enumerate(order)) {
    bool wasRunning = std::exchange(worker->running, rank + sparesCore < jobs);
    if (worker->process && wasRunning != worker->running)
      kill(-worker->process, worker->running ? SIGCONT : SIGSTOP);
    if (!worker->process && worker->running)
      if (Error error = start(*worker))
        return error;
  }
  return Error::success();
}

} // namespace mlirfuzz
