// mlirfuzz triage

#include "Commands.h"

#include "mlirfuzz/Campaign/FileTriage.h"
#include "mlirfuzz/Campaign/Needs.h"
#include "mlirfuzz/Triage/Extension.h"

namespace mlirfuzz {

static ExitStatus triage();
static Command
    command("triage",
            "Turn crashing files into findings; merge and recheck findings",
            triage);
static TriageFlags flags(command);
static cl::list<std::string> paths(cl::Positional, cl::sub(command),
                                   cl::desc("[PATH...]"));
static cl::opt<std::string> pipelineFlag("pipeline", cl::sub(command),
                                         cl::value_desc("P"),
                                         cl::desc(kPipelineHelp));

/// Restarts with all the instrumentation that the verdicts need.
static Error instrument(const std::optional<Step> &given) {
  if (!instrumentsOnDemand() || !llvm::all_of(paths, keepReadable))
    return Error::success();
  std::vector<std::string> files;
  bool rechecks = paths.empty() || llvm::any_of(paths, Folder::isCampaign);
  Libraries libraries =
      rechecks ? librariesToRecheck(flags.out) : librariesToResume(flags.out);
  for (const std::string &path : paths)
    if (Folder::isCampaign(path))
      libraries.merge(librariesToRecheck(path));
    else
      files.push_back(path);
  Expected<Libraries> ofFiles = librariesToReplay(files, given, flags.jobs);
  if (!ofFiles)
    return ofFiles.takeError();
  libraries.merge(*ofFiles);
  restartWith(libraries);
  return Error::success();
}

static ExitStatus triage() {
  auto pipeline = parsePipelineFlag(pipelineFlag);
  Expected<TriageOptions> options =
      pipeline ? flags.get() : pipeline.takeError();
  if (!options)
    return options.takeError();
  if (*pipeline && options->tools.size() == 1)
    if (Error error = PassCatalog::get().check((*pipeline)->pipeline))
      return error;
  if (Error error = paths.empty() ? Folder::open(flags.out).takeError()
                                  : Error::success();
      error || (error = instrument(*pipeline)))
    return error;
  Expected<Folder> folder = Folder::openForRun(flags.out);
  if (Error error =
          folder ? passMarksOn(*folder, *options) : folder.takeError())
    return error;
  auto results = triageFiles(*folder, paths, *pipeline, *options);
  if (!results)
    return results.takeError();
  for (const InputResult &result : results->inputs)
    llvm::outs() << result.input << ": " << result.result
                 << (result.id.empty() ? "" : " [" + result.id + "]") << "\n"
                 << result.whatRan;
  bool hasGap =
      llvm::any_of(results->inputs, [](auto &input) { return !input.hasRun; });
  for (const auto &[id, recheck] : results->rechecks)
    if (recheck.state == Recheck::NotChecked) {
      llvm::outs() << printable(id) << ": not checked: " << recheck.reason
                   << "\n";
      hasGap = true;
    }
  llvm::outs().flush();
  ExitStatus status = conclude(*folder, flags, *options);
  if (!status || *status)
    return status;
  if (!paths.empty() && llvm::none_of(paths, Folder::isCampaign) &&
      llvm::none_of(results->inputs, [](auto &input) { return input.hasRun; }))
    return createStringError("no case was run in full, so nothing was tested");
  if (hasGap && flags.failOnNew)
    return createStringError(
        "no finding is open, but not all could be checked");
  return 0;
}

} // namespace mlirfuzz
