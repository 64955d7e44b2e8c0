// mlirfuzz merge and mlirfuzz minimize

#include "Commands.h"

#include "mlirfuzz/Campaign/Corpus.h"
#include "mlirfuzz/Campaign/Needs.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Triage/Extension.h"

namespace mlirfuzz {

static ExitStatus merge();
static ExitStatus minimize();
static Command mergeCommand("merge",
                            "Add the findings and corpora of folders to one",
                            merge);
static Command minimizeCommand("minimize",
                               "Delete the inputs that a corpus can do without",
                               minimize);
static cl::list<std::string> sources(cl::Positional, cl::OneOrMore,
                                     cl::sub(mergeCommand), cl::desc("DIR..."));
static cl::opt<std::string> out("out", cl::Required, cl::sub(mergeCommand),
                                cl::value_desc("DIR"), cl::desc(kOutHelp));
static cl::opt<std::string> root(cl::Positional, cl::Required,
                                 cl::sub(minimizeCommand), cl::desc("DIR"));

static ExitStatus merge() {
  std::vector<Folder> others;
  for (const std::string &source : sources) {
    Expected<Folder> other = Folder::open(source);
    if (!other)
      return other.takeError();
    others.push_back(std::move(*other));
  }
  Expected<Folder> folder = Folder::openForRun(out);
  if (!folder)
    return folder.takeError();
  for (const Folder &other : others)
    if (Error error = mergeFolder(*folder, other))
      return error;
  Expected<std::vector<Finding>> findings = writeReports(*folder);
  if (!findings)
    return findings.takeError();
  size_t inputs = 0;
  for (const std::string &target : folder->corpusTargets())
    inputs += listFolder(folder->corpus(target)).size();
  llvm::outs() << findings->size() << " findings, " << inputs << " inputs\n";
  return 0;
}

static ExitStatus minimize() {
  if (Error error = Folder::open(root).takeError())
    return error;
  // With fewer edges, inputs that have earned their place would seem useless.
  Libraries libraries = librariesToResume(root);
  restartWith(libraries);
  if (llvm::any_of(libraries, isPrebuilt))
    return createStringError("the corpus was made with coverage in " +
                             llvm::join(libraries, ", ") + "; " +
                             whyNotInstrumented());
  Expected<Folder> folder = Folder::openForRun(root);
  auto lines =
      folder ? minimizeCorpus(*folder, coreCount()) : folder.takeError();
  if (!lines)
    return lines.takeError();
  for (const std::string &line : *lines)
    llvm::outs() << printable(line) << "\n";
  if (lines->empty())
    llvm::outs() << "The folder has no corpus.\n";
  return 0;
}

} // namespace mlirfuzz
