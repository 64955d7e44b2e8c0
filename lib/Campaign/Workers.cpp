#include "mlirfuzz/Campaign/Workers.h"

#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/Path.h"

#include <cmath>
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace path = llvm::sys::path;

namespace mlirfuzz {

double fade(double seconds) { return std::exp2(-seconds / 60); }

std::vector<std::string> availableTargets() {
  std::vector<std::string> targets;
  for (const std::string &file : listFolder(installedPath("bin")))
    if (StringRef name = path::filename(file);
        name.consume_front("mlir-") && name.consume_back("-fuzzer"))
      targets.push_back(name.str());
  return targets;
}

std::map<std::string, WorkerStatistics>
readWorkerStatistics(const Folder &folder) {
  std::map<std::string, WorkerStatistics> all;
  for (const std::string &file : listFolder(folder.workers())) {
    llvm::json::Path::Root root;
    if (path::extension(file) == ".json")
      if (auto value = llvm::expectedToOptional(readJSON(file)))
        fromJSON(*value, all[path::stem(file).str()], root);
  }
  return all;
}

Workers::Workers(const Folder &folder, ArrayRef<std::string> targets,
                 const Settings &settings, unsigned jobs, uint64_t seed)
    : folder(folder), settings(settings), jobs(jobs), seed(seed),
      lastTurn(now()) {
  for (size_t copy = 0; copy < llvm::divideCeil(jobs, targets.size()); ++copy)
    for (const std::string &target : targets)
      workers.push_back({target + "." + std::to_string(copy), target});
}

Workers::~Workers() {
  for (Worker &worker : workers)
    if (worker.process) {
      kill(-worker.process, SIGKILL);
      kill(worker.process, SIGKILL);
      waitForChild(worker.process);
    }
}

Error Workers::start(Worker &worker) {
  std::string corpus = folder.corpus(worker.target);
  if (Error error = makeFolder(corpus))
    return error;
  Settings own = settings;
  own.queue = folder.queue();
  own.statistics = folder.workerStatistics(worker.name);
  bool hasSiblings = llvm::count_if(workers, [&](auto &w) {
                       return w.target == worker.target;
                     }) > 1;
  std::vector<std::string> words = own.arguments();
  words.insert(words.begin(),
               installedPath("bin/mlir-" + worker.target + "-fuzzer"));
  // The sandbox, not libFuzzer, watches time and memory.
  llvm::append_values(
      words, "-timeout=0", "-rss_limit_mb=0", "-detect_leaks=0",
      "-report_slow_units=1000000", "-verbosity=0", "-print_funcs=0",
      "-max_len=16384", "-len_control=0", "-entropic_scale_per_exec_time=1",
      hasSiblings ? "-reload=20" : "-reload=0",
      "-seed=" + std::to_string(1 + Random(seed++).below(INT32_MAX)),
      "-artifact_prefix=" + folder.workers() + "/", corpus);
  words.push_back("-dict=" +
                  installedPath(StringRef(worker.target).starts_with("spirv")
                                    ? "share/mlirfuzz/dictionaries/spirv.dict"
                                    : "share/mlirfuzz/dictionaries/mlir.dict"));
  ++worker.starts;
  worker.startedAt = now();
  worker.process = forkChild([&] {
    // In a group of its own, Ctrl-C does not reach it.
    setpgid(0, 0);
    int log = open(folder.workerLog(worker.name).c_str(),
                   O_WRONLY | O_CREAT | O_TRUNC, 0666);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    // The replay has the full reports; here they would only cost time.
    setenv("ASAN_OPTIONS",
           "symbolize=0:malloc_context_size=0:quarantine_size_mb=8:"
           "allocator_release_to_os_interval_ms=-1",
           1);
    std::vector<char *> argv;
    argv.reserve(words.size() + 1);
    for (std::string &word : words)
      argv.push_back(word.data());
    argv.push_back(nullptr);
    execv(argv[0], argv.data());
    perror(argv[0]);
    return 2;
  });
  return Error::success();
}

Error Workers::reap(Worker &worker) {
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
  std::string log =
      llvm::expectedToOptional(readFile(folder.workerLog(worker.name)))
          .value_or("");
  return createStringError("the worker " + worker.name +
                           " has failed; is the disk full? The end of " +
                           folder.workerLog(worker.name) + ":\n" +
                           StringRef(log).take_back(1500).trim());
}

Error Workers::schedule(const std::map<std::string, double> &yields) {
  double seconds = now() - std::exchange(lastTurn, now());
  std::map<std::string, double> time;
  for (Worker &worker : workers) {
    if (Error error = reap(worker))
      return error;
    worker.recentSeconds =
        worker.recentSeconds * fade(seconds) + worker.running * seconds;
    time[worker.target] += worker.recentSeconds;
  }
  std::vector<Worker *> order;
  for (Worker &worker : workers) {
    // Findings a second, hoping for eight more in the next ten seconds.
    auto found = yields.find(worker.target);
    double weight = ((found == yields.end() ? 0 : found->second) + 8) /
                    (time[worker.target] + 10);
    worker.debt += worker.running * seconds / weight;
    order.push_back(&worker);
  }
  llvm::stable_sort(order,
                    [](Worker *a, Worker *b) { return a->debt < b->debt; });
  for (auto [rank, worker] : llvm::enumerate(order)) {
    bool wasRunning = std::exchange(worker->running, rank < jobs);
    if (worker->process && wasRunning != worker->running)
      kill(-worker->process, worker->running ? SIGCONT : SIGSTOP);
    if (!worker->process && worker->running)
      if (Error error = start(*worker))
        return error;
  }
  return Error::success();
}

} // namespace mlirfuzz
