// mlirfuzz check-patch, and the command by which a build serves as a baseline.

#include "Commands.h"

#include "mlirfuzz/Campaign/Change.h"
#include "mlirfuzz/Campaign/PatchedBuilds.h"
#include "mlirfuzz/Report/GateReport.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Triage/Twin.h"

namespace mlirfuzz {

static ExitStatus checkPatch();
static Command command("check-patch",
                       "Say whether a patch to MLIR introduces a bug",
                       checkPatch);
static Command
    serveCommand(kServeCommand,
                 "Used by `run --baseline`, to replay cases on this build",
                 []() -> ExitStatus {
                   if (Error error = serveAsBaseline())
                     return error;
                   return 0;
                 });

static CampaignFlags shared(command);
static cl::opt<std::string> patch(cl::Positional, cl::Required,
                                  cl::sub(command),
                                  cl::desc("PATCH|-|CHECKOUT"));
static cl::opt<std::string> base(
    "base", cl::sub(command), cl::value_desc("REVISION"),
    cl::desc("With a checkout of llvm-project: the revision to compare with"));
static cl::opt<std::string> out("out", cl::sub(command), cl::Required,
                                cl::value_desc("DIR"), cl::desc(kOutHelp));
static cl::opt<std::string>
    duration("time", cl::sub(command), cl::init("2m"), cl::value_desc("2m"),
             cl::desc("How long to fuzz, in s, m, h or d (default: 2m)"));
static cl::opt<unsigned>
    jobs("jobs", cl::sub(command), cl::init(coreCount()), cl::value_desc("N"),
         cl::desc("How many cores to fuzz on (default: all)"));
static cl::list<std::string>
    seeds("seeds", cl::sub(command), cl::value_desc("PATH"),
          cl::desc("A file or a folder of further seeds"));
static cl::opt<uint64_t>
    seed("seed", cl::sub(command), cl::value_desc("N"),
         cl::desc("The seed of the random numbers (default: a random one)"));

ExitStatus sayIfNotChecked(const Folder &folder, ExitStatus status) {
  if (status)
    return status;
  std::string reason = toString(status.takeError());
  llvm::consumeError(reportNotChecked(folder, reason));
  return createStringError(reason);
}

/// The options of the `run` that does the rest.
static std::vector<std::string> commandLine(const PatchedBuilds &builds,
                                            const std::string &diff) {
  std::vector<std::string> words = {"mlirfuzz",
                                    "run",
                                    "--fail-on-new",
                                    "--baseline=" +
                                        joinPath(builds.before, "bin/mlirfuzz"),
                                    "--diff=" + diff,
                                    "--out=" + out,
                                    "--time=" + duration,
                                    "--jobs=" + std::to_string(jobs),
                                    "--until=" + shared.until};
  for (const std::string &path : seeds)
    words.push_back("--seeds=" + path);
  for (const std::string &path : shared.findings)
    words.push_back("--findings=" + path);
  if (seed.getNumOccurrences())
    words.push_back("--seed=" + std::to_string(seed));
  if (shared.dropFailingSeeds)
    words.emplace_back("--drop-failing-seeds");
  return words;
}

/// Returns only after an error.
static ExitStatus buildAndRun(const Folder &folder) {
  bool isCheckout = llvm::sys::fs::is_directory(patch);
  if (isCheckout != (base.getNumOccurrences() > 0))
    return createStringError("give a patch, or a checkout with --base and the "
                             "revision to compare with");
  // Compiling takes a while, so mistakes are reported first.
  for (const std::string &path :
       llvm::concat<const std::string>(*&seeds, *&shared.findings))
    if (Error error = listFiles(path).takeError())
      return error;
  std::string diff, copy = joinPath(folder.path(), "patch.diff");
  PatchedBuilds builds;
  if (Error error = parseDuration(duration).takeError();
      error || (error = reportNotChecked(folder, "the run has not ended")) ||
      (error = (isCheckout ? diffOfCheckout(patch, base) : readDiffFile(patch))
                   .moveInto(diff)) ||
      (error = buildPatched(diff, isCheckout ? StringRef(patch) : "")
                   .moveInto(builds)) ||
      (error = writeFile(copy, diff)))
    return error;
  llvm::errs() << "With the patch: " << joinPath(builds.after, "bin/mlirfuzz")
               << "\nWithout:        "
               << joinPath(builds.before, "bin/mlirfuzz") << "\n";
  return runInTwin(builds.after, commandLine(builds, copy));
}

static ExitStatus checkPatch() {
  Expected<Folder> folder = Folder::openForRun(out);
  return folder ? sayIfNotChecked(*folder, buildAndRun(*folder))
                : folder.takeError();
}

} // namespace mlirfuzz
