#include "mlirfuzz/Campaign/Launch.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

using Words = std::vector<std::string>;

static std::string harnessOf(StringRef target, Engine engine) {
  return installedPath("bin/mlir-" + target +
                       (engine == Engine::AFL ? "-fuzzer-afl" : "-fuzzer"));
}

std::vector<std::string> availableTargets() {
  Words names;
  for (const Target &target : allTargets())
    if (fs::exists(harnessOf(target.name, Engine::LibFuzzer)))
      names.push_back(target.name.str());
  llvm::sort(names);
  return names;
}

Error checkEngine(Engine engine, StringRef target) {
  if (engine != Engine::AFL)
    return Error::success();
  if (!llvm::sys::findProgramByName("afl-fuzz"))
    return createStringError(
        "afl-fuzz is not on PATH; install the package afl++");
  if (!fs::exists(harnessOf(target, engine)))
    return createStringError(harnessOf(target, engine) +
                             " does not exist; install the package afl++ and "
                             "build again");
  return Error::success();
}

static std::string dictionaryOf(StringRef target) {
  return installedPath("share/mlirfuzz/dictionaries/" +
                       infoOf(findTarget(target)->format).dictionary);
}

static Words libFuzzerCommand(const Launch &launch, const Settings &settings,
                              const std::string &scratch,
                              const std::string &seed) {
  // The sandbox, not libFuzzer, watches time and memory.
  return {harnessOf(launch.target, launch.engine),
          "-timeout=0",
          "-rss_limit_mb=0",
          "-detect_leaks=0",
          "-report_slow_units=1000000",
          "-verbosity=0",
          "-print_funcs=0",
          "-max_len=16384",
          "-len_control=0",
          "-entropic_scale_per_exec_time=1",
          launch.hasSiblings ? "-reload=20" : "-reload=0",
          "-seed=" + seed,
          "-artifact_prefix=" + scratch + "/",
          "-dict=" + dictionaryOf(launch.target),
          settings.corpus};
}

static Words aflCommand(const Launch &launch, const Settings &settings,
                        const std::string &scratch, const std::string &seed) {
  // Crashes and hangs never reach afl-fuzz, and the corpus comes to it through
  // the mutator.
  Words words = {"env", "AFL_CUSTOM_MUTATOR_LIBRARY=" +
                            installedPath("lib/mlirfuzz/afl-mutator.so")};
  for (StringRef flag : {"DEBUG_CHILD", "DISABLE_TRIM", "FAST_CAL",
                         "I_DONT_CARE_ABOUT_MISSING_CRASHES", "NO_AFFINITY",
                         "NO_UI", "SKIP_CPUFREQ"})
    words.push_back(("AFL_" + flag + "=1").str());
  if (settings.structured)
    words.emplace_back("AFL_CUSTOM_MUTATOR_ONLY=1");
  llvm::append_values(words, "afl-fuzz", "-i", joinPath(scratch, "in"), "-o",
                      joinPath(scratch, "out"), "-t", "300000", "-s", seed,
                      "-x", dictionaryOf(launch.target), "--",
                      harnessOf(launch.target, launch.engine));
  return words;
}

Expected<pid_t> Launch::start(const Folder &folder, Settings settings,
                              uint64_t seed) const {
  settings.queue = folder.queue();
  settings.statistics = folder.workerStatistics(name);
  settings.corpus = folder.corpus(target);
  settings.edges = folder.edges();
  std::string scratch = folder.workerScratch(name);
  std::ignore = fs::remove_directories(scratch);
  // afl-fuzz does not start without an input.
  Error error = makeFolder(settings.corpus);
  if (error || (error = makeFolder(joinPath(scratch, "in"))) ||
      (error = writeFile(joinPath(scratch, "in", "empty"), "\n",
                         Durability::Unsynced)))
    return error;
  Words words = (engine == Engine::AFL ? aflCommand : libFuzzerCommand)(
      *this, settings, scratch, std::to_string(seed));
  llvm::append_range(words, settings.arguments());
  return forkChild([&] {
    // In a group of its own, Ctrl-C does not reach it.
    setpgid(0, 0);
    int log = open(folder.workerLog(name).c_str(),
                   O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0666);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    // The replay has the full reports; here they would only cost time. Freed
    // memory and stack frames are held back only as far as the core's cache
    // holds them.
    setenv("ASAN_OPTIONS",
           "abort_on_error=1:symbolize=0:malloc_context_size=0:"
           "quarantine_size_mb=1:thread_local_quarantine_size_kb=64:"
           "max_uar_stack_size_log=16:allocator_release_to_os_interval_ms=-1",
           1);
    std::vector<char *> argv = toArgv(words);
    execvp(argv[0], argv.data());
    perror(argv[0]);
    return 2;
  });
}

} // namespace mlirfuzz
