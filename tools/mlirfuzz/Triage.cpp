// mlirfuzz triage

#include "Commands.h"

#include "mlirfuzz/Campaign/Batch.h"

namespace mlirfuzz {

static Status triage();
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

static Status triage() {
  auto pipeline = parsePipelineFlag(pipelineFlag);
  Expected<TriageOptions> options =
      pipeline ? flags.get() : pipeline.takeError();
  if (!options)
    return options.takeError();
  if (*pipeline && options->tools.size() == 1)
    if (Error error =
            PassCatalog::get().check(Case{Format::Text, **pipeline, ""}))
      return error;
  if (Error error = paths.empty() ? Folder::open(flags.out).takeError()
                                  : Error::success())
    return error;
  Expected<Folder> folder = Folder::openForRun(flags.out);
  auto results = folder ? triageFiles(*folder, paths, *pipeline, *options)
                        : folder.takeError();
  if (!results)
    return results.takeError();
  for (const InputResult &result : *results)
    llvm::outs() << result.input << ": " << result.result
                 << (result.id.empty() ? "" : " [" + result.id + "]") << "\n";
  llvm::outs().flush();
  return conclude(*folder, flags, *options, /*interrupted=*/false);
}

} // namespace mlirfuzz
