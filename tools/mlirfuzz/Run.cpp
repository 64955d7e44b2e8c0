// mlirfuzz run

#include "Commands.h"

#include "mlirfuzz/Campaign/Needs.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Campaign/Seeds.h"
#include "mlirfuzz/Execute/PassContracts.h"
#include "mlirfuzz/Report/GateReport.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Report/Terminal.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Triage/Extension.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

static ExitStatus run();
static Command command("run", "Fuzz, and triage what is found", run);
static TriageFlags flags(command);
static MutationFlags mutation(command);
static CampaignFlags shared(command);
static cl::list<std::string> targets(cl::Positional, cl::sub(command),
                                     cl::desc("[TARGET...]"));
static cl::opt<std::string> duration(
    "time", cl::sub(command), cl::value_desc("10m"),
    cl::desc("How long to fuzz, in s, m, h or d (default: until Ctrl-C)"));
static cl::opt<std::string>
    engine("engine", cl::sub(command), cl::init("libfuzzer"),
           cl::value_desc("libfuzzer|afl|both"),
           cl::desc("The fuzzing engine (default: libfuzzer)"));
static cl::opt<std::string> baseline(
    "baseline", cl::sub(command), cl::value_desc("PATH"),
    cl::desc(
        "The base revision's mlirfuzz or -opt: say what is introduced since"));
static cl::opt<std::string> diffFile(
    "diff", cl::sub(command), cl::value_desc("FILE"),
    cl::desc("With --baseline: aim at the lines that this diff changes"));
static cl::opt<bool> noFeedback("no-feedback", cl::sub(command),
                                cl::desc("For measurements: ignore coverage"));
static cl::opt<bool>
    byteMutation("byte-mutation", cl::sub(command),
                 cl::desc("For measurements: use only the engine's mutations"));

/// Only two targets take their passes from the user.
static std::vector<std::string> targetsForPasses(const Focus &focus) {
  auto keepsBehavior = [](const std::string &pass) {
    return contractOf({pass}).promise != PassContract::Nothing;
  };
  if (llvm::is_contained(availableTargets(), "wrong-code") &&
      (focus.pipeline ? llvm::all_of(focus.passes, keepsBehavior)
                      : llvm::any_of(focus.passes, keepsBehavior)))
    return {"passes", "wrong-code"};
  return {"passes"};
}

static Expected<CampaignOptions> readOptions() {
  CampaignOptions options;
  if (engine == "libfuzzer" || engine == "both")
    options.engines.push_back(Engine::LibFuzzer);
  if (engine == "afl" || engine == "both")
    options.engines.push_back(Engine::AFL);
  if (options.engines.empty())
    return createStringError("unknown engine '" + engine +
                             "'; use libfuzzer, afl or both");
  if (!baseline.getNumOccurrences() &&
      (diffFile.getNumOccurrences() || !shared.findings.empty()))
    return createStringError("--diff and --findings need a --baseline");
  if (diffFile.getNumOccurrences() && engine != "libfuzzer")
    return createStringError("only the engine libfuzzer can aim at a --diff");
  for (const std::string &target : targets)
    if (!llvm::is_contained(options.targets, target))
      options.targets.push_back(target);
  if (Error error = mutation.settings().moveInto(options.settings))
    return error;
  const Focus &focus = options.settings.focus;
  if (targets.empty())
    options.targets =
        focus.passes.empty() ? availableTargets() : targetsForPasses(focus);
  options.settings.feedback = !noFeedback;
  options.settings.structured = !byteMutation;
  options.jobs = flags.jobs;
  options.seed = mutation.randomSeed();
  options.until = shared.until;
  if (duration.getNumOccurrences())
    if (Error error = parseDuration(duration).moveInto(options.seconds))
      return error;
  if (Error error = options.check())
    return error;
  return options;
}

/// Restarts with the code that the campaign is about instrumented. Returns the
/// libraries for which that cannot be done.
static Libraries instrument(const CampaignOptions &options) {
  if (!instrumentsOnDemand())
    return {};
  Libraries libraries = librariesToResume(flags.out), missing;
  if (extraLibraries().empty())
    libraries.merge(librariesToFuzz(options));
  std::vector<std::string> harnesses = {"mlirfuzz-libfuzzer"};
  if (llvm::is_contained(options.engines, Engine::AFL))
    harnesses.emplace_back("mlirfuzz-afl");
  restartWith(libraries, harnesses);
  llvm::copy_if(libraries, std::inserter(missing, missing.end()), isPrebuilt);
  return missing;
}

static Expected<CampaignEnd> runShown(const Folder &folder,
                                      CampaignOptions &options,
                                      TriageOptions &triage) {
  if (shared.dropFailingSeeds) {
    auto names =
        findFailingSeeds(options.settings, options.targets, options.jobs);
    options.settings.droppedSeeds = folder.aim("failing-seeds.json");
    if (Error error = names ? makeFolder(folder.aim()) : names.takeError();
        error || (error = writeJSON(options.settings.droppedSeeds, *names)))
      return error;
  }
  StatusDisplay display;
  Expected<CampaignEnd> end =
      runCampaign(folder, options, triage,
                  [&](const CampaignStatus &status) { display.show(status); });
  if (end && !end->inputs)
    return createStringError(
        "no input was run, so nothing was tested; loading the seeds takes a "
        "few seconds, so give it more time");
  // Triage has had a core beside the workers' all along.
  triage.jobs =
      std::min(flags.jobs + 1, std::max<unsigned>(flags.jobs, coreCount()));
  return end;
}

/// Nothing is instrumented on demand here, since the baseline would lack it.
static ExitStatus fuzzAgainstBaseline(const Folder &folder,
                                      CampaignOptions options) {
  GateOptions wanted{"", shared.findings, /*hasTargets=*/!targets.empty()};
  TriageOptions triage;
  Gate gate;
  std::ignore = llvm::sys::fs::remove_directories(folder.aim());
  if (Error error = reportNotChecked(folder, "the run has not ended");
      error || (error = flags.get().moveInto(triage)) ||
      (error = Baseline::open(baseline).moveInto(triage.baseline)) ||
      (diffFile.getNumOccurrences() &&
       (error = readDiffFile(diffFile).moveInto(wanted.diff))) ||
      (error = Gate::prepare(folder, wanted, options, triage).moveInto(gate)))
    return error;
  // Main does not have the change.
  triage.main.reset();
  if (Error error = runShown(folder, options, triage).moveInto(gate.end);
      error ||
      (!gate.end.wasInterrupted && (error = finishFindings(folder, triage))))
    return error;
  gate.queued =
      countQueued(folder, /*slow=*/false) + countQueued(folder, /*slow=*/true);

  Expected<std::vector<Finding>> findings = writeReports(folder);
  if (Error error =
          findings ? reportGate(folder, gate, *findings) : findings.takeError())
    return error;
  llvm::outs() << "For a pull request: "
               << joinPath(folder.report(), "verdict.md") << "\n";
  if (hasIntroduced(*findings)) {
    llvm::outs() << "To replay one: " << shellQuote(programPath()) << " replay "
                 << shellQuote(folder.store().path("ID", "reduced.mlir"))
                 << "\n";
    return flags.failOnNew ? 1 : 0;
  }
  return flags.failOnNew && !gate.findGap().empty() ? 2 : 0;
}

static ExitStatus fuzz() {
  Expected<CampaignOptions> options = readOptions();
  if (!options)
    return options.takeError();
  if (baseline.getNumOccurrences()) {
    Expected<Folder> folder = Folder::openForRun(flags.out);
    return folder ? sayIfNotChecked(*folder,
                                    fuzzAgainstBaseline(*folder, *options))
                  : folder.takeError();
  }
  Libraries missing = instrument(*options);
  std::string gap =
      missing.empty()
          ? ""
          : "not checkable: there are no assertions, coverage or lines in " +
                llvm::join(missing, ", ") + "; " + whyNotInstrumented().str();
  if (!gap.empty())
    llvm::errs() << "warning: " << gap << "\n";
  Expected<TriageOptions> triage = flags.get();
  Expected<Folder> folder =
      triage ? Folder::openForRun(flags.out) : triage.takeError();
  if (Error error = folder ? passMarksOn(*folder, *triage) : folder.takeError())
    return error;

  Expected<CampaignEnd> end = runShown(*folder, *options, *triage);
  if (!end)
    return end.takeError();
  ExitStatus status = conclude(*folder, flags, *triage,
                               {end->wasInterrupted ? 0 : end->deadline,
                                end->wasInterrupted || end->isLate,
                                options->settings.focus, options->until});
  if (status && !*status && flags.failOnNew && !gap.empty())
    return createStringError(gap);
  return status;
}

static ExitStatus run() {
  ExitStatus status = fuzz();
  if (status)
    return status;
  // Whichever process met it first may have had no room to say so.
  std::string problem = toString(status.takeError());
  auto space = llvm::sys::fs::disk_space(flags.out);
  if (StringRef(problem).contains(strerror(ENOSPC)) ||
      (space && space->available < (1 << 20)))
    problem = "the disk of '" + flags.out +
              "' is full. What is stored is whole; free some space and run "
              "again to resume.\n" +
              problem;
  return createStringError(problem);
}

} // namespace mlirfuzz
