// The mlirfuzz command: dispatch, and what the subcommands share.

#include "Commands.h"

#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Report/Terminal.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Source.h"

#include <unistd.h>

namespace mlirfuzz {

std::vector<Command *> &Command::all() {
  static std::vector<Command *> commands;
  return commands;
}

TriageFlags::TriageFlags(Command &command)
    : out("out", cl::sub(command), cl::Required, cl::value_desc("DIR"),
          cl::desc(kOutHelp)),
      jobs("jobs", cl::sub(command), cl::init(coreCount()), cl::value_desc("N"),
           cl::desc("How many cores to use (default: all)")),
      tools("tool", cl::sub(command), cl::value_desc("PATH"),
            cl::desc("A further mlir-opt to try each finding on")),
      known("known", cl::sub(command), cl::value_desc("PATH"),
            cl::desc(kKnownHelp)),
      noReduce(
          "no-reduce", cl::sub(command),
          cl::desc("Leave reduction and confirmation to a later `triage`")),
      failOnNew("fail-on-new", cl::sub(command),
                cl::desc("Exit with status 1 if a finding is open; with a "
                         "baseline, introduced")) {}

Expected<TriageOptions> TriageFlags::get() const {
  if (jobs < 1 || jobs > 1024)
    return createStringError("--jobs must be from 1 to 1024");
  TriageOptions options;
  options.jobs = jobs;
  options.reduce = !noReduce;
  Expected<ExternalTool> stock = ExternalTool::stock();
  if (!stock)
    return createStringError(
        "findings are confirmed on a stock tool, which must be installed: " +
        toString(stock.takeError()));
  options.tools.push_back(std::move(*stock));
  for (const std::string &path : tools) {
    Expected<ExternalTool> tool = ExternalTool::open(path);
    if (!tool)
      return tool.takeError();
    options.tools.push_back(std::move(*tool));
  }
  if (Error error = MainTool::find().moveInto(options.main);
      error || (error = KnownFindings::read(known).moveInto(options.known)))
    return error;
  return options;
}

MutationFlags::MutationFlags(Command &command)
    : seeds("seeds", cl::sub(command), cl::value_desc("PATH"),
            cl::desc("A file or a folder of further seeds")),
      passes("passes", cl::sub(command), cl::value_desc("A,B"),
             cl::desc(
                 "Run only these passes, in any order; each may have options "
                 "and nesting, as in func.func(cse),inline{max-iterations=2}")),
      dialects("dialects", cl::sub(command), cl::CommaSeparated,
               cl::value_desc("A,B"),
               cl::desc("Concentrate on these dialects")),
      pipeline("pipeline", cl::sub(command), cl::value_desc("P"),
               cl::desc("Run just this on every input: mlir-opt's flags, or a "
                        "pass pipeline")),
      noDefaultSeeds(
          "no-default-seeds", cl::sub(command),
          cl::desc("Leave out the project's seeds and upstream's tests")),
      seed("seed", cl::sub(command), cl::value_desc("N"),
           cl::desc("The seed of the random numbers (default: a random one)")) {
}

Expected<Settings> MutationFlags::settings() {
  Settings settings{seeds, !noDefaultSeeds, {.dialects = dialects}};
  for (const std::string &text : passes)
    if (Error error = settings.focus.addPasses(text))
      return error;
  if (Error error = pipeline.getNumOccurrences()
                        ? settings.focus.setPipeline(pipeline)
                        : Error::success())
    return error;
  return settings;
}

uint64_t MutationFlags::randomSeed() const {
  return seed.getNumOccurrences() ? seed : std::random_device()();
}

CampaignFlags::CampaignFlags(Command &command)
    : until("until", cl::sub(command), cl::value_desc("TEXT"),
            cl::desc("Stop at the first new finding with TEXT in its title")),
      findings(
          "findings", cl::sub(command), cl::value_desc("PATH"),
          cl::desc(
              "A campaign folder or crash files: which does the change fix?")),
      dropFailingSeeds(
          "drop-failing-seeds", cl::sub(command),
          cl::desc(
              "For measurements: leave out the seeds that fail as they are")) {}

Expected<std::optional<Step>>
parsePipelineFlag(const cl::opt<std::string> &flag) {
  if (!flag.getNumOccurrences())
    return std::nullopt;
  Step step;
  if (Error error = Pipeline::parse(flag, step.leftOut).moveInto(step.pipeline))
    return createStringError("--pipeline: " + toString(std::move(error)));
  return step;
}

Expected<double> parseDuration(StringRef text) {
  double unit = text.consume_back("d")   ? 86400
                : text.consume_back("h") ? 3600
                : text.consume_back("m") ? 60
                                         : (text.consume_back("s"), 1);
  double number = 0;
  if (text.getAsDouble(number) || !(number > 0))
    return createStringError(
        "--time takes a positive duration, such as 90s, 10m or 2h");
  return number * unit;
}

static ExitStatus dispatch(int argc, char **argv) {
  explainOwnCrashes();
  // LLVM's library brings hundreds of options.
  cl::HideUnrelatedOptions({});
  if (argc > 1 && llvm::is_contained({"run", "mutate"}, StringRef(argv[1]))) {
    static const std::string text =
        "\nTARGETS: " + llvm::join(availableTargets(), ", ") + "\n";
    cl::extrahelp{text};
  }
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "mlirfuzz " MLIRFUZZ_VERSION " on MLIR " << mlirVersion() << "\n";
  });
  if (!cl::ParseCommandLineOptions(
          argc, argv, "A coverage-guided fuzzer for MLIR\n", &llvm::errs()))
    return 2;
  auto chosen = llvm::find_if(Command::all(),
                              [](Command *command) { return bool(*command); });
  if (chosen == Command::all().end()) {
    cl::PrintHelpMessage();
    return 2;
  }
  return (*chosen)->run();
}

} // namespace mlirfuzz

int main(int argc, char **argv) {
  return mlirfuzz::runWithExitStatus(
      [&] { return mlirfuzz::dispatch(argc, argv); });
}
