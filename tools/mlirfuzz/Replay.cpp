// mlirfuzz replay and mlirfuzz reduce: the commands on one file.

#include "Commands.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Report/Listing.h"
#include "mlirfuzz/Triage/ChainReplay.h"
#include "mlirfuzz/Triage/Extension.h"

#include "mlir/Support/FileUtilities.h"
#include "mlirfuzz/Campaign/Lookup.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ToolOutputFile.h"

namespace mlirfuzz {

static ExitStatus replay();
static ExitStatus reduce();
static Command replayCommand("replay",
                             "Run a file or a finding, and describe its fault",
                             replay);
static Command reduceCommand("reduce",
                             "Make a failing file as small as it can be",
                             reduce);
static cl::opt<std::string> named(cl::Positional, cl::Required,
                                  cl::sub(replayCommand),
                                  cl::sub(reduceCommand),
                                  cl::desc("FILE|FINDING|DIR"));
static cl::opt<std::string> id(cl::Positional, cl::sub(replayCommand),
                               cl::sub(reduceCommand), cl::desc("[ID]"));
static cl::opt<std::string> pipelineFlag("pipeline", cl::sub(replayCommand),
                                         cl::sub(reduceCommand),
                                         cl::value_desc("P"),
                                         cl::desc(kPipelineHelp));
static cl::opt<std::string> output("o", cl::Required, cl::sub(reduceCommand),
                                   cl::value_desc("FILE"),
                                   cl::desc("Where to write the reduced case"));
static cl::opt<std::string>
    toolPath("tool", cl::sub(reduceCommand), cl::value_desc("PATH"),
             cl::desc("Keep the crash of this mlir-opt-like program"));

/// The file that is named, or else the finding's case that has the first of
/// `stems`.
static Expected<std::string> findFile(ArrayRef<StringRef> stems) {
  if (id.empty() && !namesFinding(named))
    return named.getValue();
  std::string folder = named;
  // A finding's folder may have been copied out of its campaign.
  if (!id.empty() || !llvm::sys::fs::exists(folder)) {
    Expected<FindingPlace> place =
        id.empty() ? findNamed(named) : findById(named, id);
    if (!place)
      return place.takeError();
    folder = place->folder();
  }
  for (StringRef stem : stems)
    for (const std::string &file : listFolder(folder))
      if (llvm::sys::path::stem(file) == stem)
        return file;
  return createStringError("'" + folder + "' has no case");
}

static Expected<std::vector<Input>> readFileFlag(const std::string &file) {
  auto pipeline = parsePipelineFlag(pipelineFlag);
  if (!pipeline)
    return pipeline.takeError();
  std::vector<Input> inputs = readCrashFile(file, *pipeline);
  if (llvm::none_of(inputs, [](const Input &input) {
        return input.testCase.has_value();
      }))
    return createStringError(inputs[0].label +
                             ": not run: " + printable(inputs[0].problem));
  return inputs;
}

/// Replays the file's cases, and restarts with more instrumentation if one that
/// has no fault lacks some. With `wantsLines`, the same for one that crashes.
static Expected<std::vector<std::pair<std::string, ChainReplay>>>
replayFile(const std::string &file, Replayer &replayer, bool wantsLines) {
  bool canRestart = keepReadable(file);
  Expected<std::vector<Input>> inputs = readFileFlag(file);
  if (!inputs)
    return inputs.takeError();
  std::vector<std::pair<std::string, ChainReplay>> chains;
  Libraries libraries;
  for (const Input &input : *inputs) {
    const ChainReplay &chain =
        chains.emplace_back(input.label, replayChain(input, replayer)).second;
    libraries.insert_range(chain.prebuilt);
    if (wantsLines && chain.last.fault && chain.last.fault->blame.file.empty())
      libraries.insert_range(chain.last.prebuilt);
  }
  if (!canRestart)
    return chains;
  // Small libraries take seconds and large ones minutes. If a small one shows a
  // fault, the others are not needed.
  constexpr size_t smallSize = 256 << 10;
  Libraries small;
  for (const std::string &library : libraries)
    if (prebuiltSize(library) < smallSize)
      small.insert(library);
  restartWith(small.empty() ? libraries : small);
  return chains;
}

static ExitStatus replay() {
  std::string file;
  if (Error error = findFile({"reduced", "original"}).moveInto(file))
    return error;
  Replayer replayer;
  auto chains = replayFile(file, replayer, /*wantsLines=*/true);
  if (!chains)
    return chains.takeError();
  bool hasFault = false, hasRefusal = false;
  for (const auto &[label, chain] : *chains) {
    hasFault |= chain.last.fault.has_value();
    hasRefusal |= !chain.hasRun();
    llvm::outs() << label << ": " << chain.summary() << "\n"
                 << chain.whatRan(file);
    if (chain.last.fault)
      printFault(llvm::outs(), *chain.last.fault);
  }
  return hasFault ? 1 : hasRefusal ? 2 : 0;
}

static ExitStatus writeReduced(const Case &original, const Case &reduced) {
  // Not writeFile(): the name may be a device's, which must not be replaced.
  std::string problem;
  std::unique_ptr<llvm::ToolOutputFile> stream =
      mlir::openOutputFile(output, &problem);
  if (!stream)
    return createStringError(problem);
  stream->os() << reduced.encode();
  stream->os().flush();
  if (std::error_code code = stream->os().error()) {
    stream->os().clear_error();
    return llvm::createFileError(output, code);
  }
  stream->keep();
  llvm::errs() << original.body.size() << " -> " << reduced.body.size()
               << " bytes\n"
               << toShell(reduced.commandLine(), shellQuote(output)) << "\n";
  return 0;
}

static ExitStatus reduce() {
  std::optional<ExternalTool> tool;
  if (!toolPath.empty())
    if (Error error = ExternalTool::open(toolPath).moveInto(tool))
      return error;
  std::string file;
  if (Error error = findFile({"original"}).moveInto(file))
    return error;
  Replayer replayer;
  auto chains = replayFile(file, replayer, /*wantsLines=*/false);
  if (!chains)
    return chains.takeError();
  Reducer reducer;
  std::string reason;
  for (auto &[label, chain] : *chains) {
    reason = chain.summary();
    if (tool) {
      for (const Case &step : chain.steps) {
        ToolResult result = tool->run(step).result;
        if (result.crashes)
          return writeReduced(step, reducer.reduce(step, *tool));
        reason = result.summary();
      }
    } else if (chain.last.fault) {
      llvm::errs() << reason << "\n";
      const Case &step = chain.steps.back();
      return writeReduced(step,
                          reducer.reduce(step, *chain.last.fault, replayer));
    }
  }
  return createStringError(file + " has no fault to keep (" + reason + ")");
}

} // namespace mlirfuzz
