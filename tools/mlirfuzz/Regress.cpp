// mlirfuzz regress

#include "Commands.h"

#include "mlirfuzz/Campaign/Needs.h"
#include "mlirfuzz/Triage/Extension.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

static ExitStatus regress();
static Command command("regress",
                       "Replay a folder's findings; exit with 1 if one fails "
                       "that is not dealt with",
                       regress);
static cl::opt<std::string> root(cl::Positional, cl::Required, cl::sub(command),
                                 cl::desc("DIR"));
static cl::list<std::string> known("known", cl::sub(command),
                                   cl::value_desc("PATH"),
                                   cl::desc(kKnownHelp));

static ExitStatus regress() {
  TriageOptions options;
  options.jobs = coreCount();
  if (Error error = KnownFindings::read(known).moveInto(options.known))
    return error;
  Expected<Folder> folder = Folder::open(root);
  if (!folder)
    return folder.takeError();
  Store store = folder->store();
  size_t stored = store.ids().size();
  if (!stored)
    return createStringError("'" + root + "' has no findings to replay");
  if (instrumentsOnDemand())
    restartWith(librariesToRecheck(root));
  std::vector<Finding> findings = store.loadAll();
  auto results = mapWithTriagers<Recheck>(
      *folder, options, findings.size(), "Rechecking",
      [&](Triager &triager, size_t index) {
        return Recheck::run(findings[index], store, triager.getReplayer());
      });
  if (!results)
    return results.takeError();
  size_t failures = 0, unchecked = stored - findings.size();
  for (auto [finding, result] : llvm::zip(findings, *results)) {
    bool isLive = result.state == Recheck::Live,
         isUnchecked = result.state == Recheck::NotChecked;
    bool fails = isLive && !isExcuse(finding.mark.status) &&
                 !options.known.excuses(finding.id);
    failures += fails;
    unchecked += isUnchecked;
    llvm::outs() << llvm::formatv("{0,-14}{1}  {2}{3}\n",
                                  fails    ? "FAILS"
                                  : isLive ? "known"
                                           : nameOf(result.state),
                                  finding.id, printable(finding.fault.title),
                                  isUnchecked ||
                                          result.state == Recheck::NotCheckable
                                      ? "  [" + result.reason + "]"
                                      : "");
  }
  llvm::outs() << failures << " of " << stored << " findings fail\n";
  if (unchecked && !failures)
    return createStringError(Twine(unchecked) + " could not be checked");
  return failures > 0;
}

} // namespace mlirfuzz
