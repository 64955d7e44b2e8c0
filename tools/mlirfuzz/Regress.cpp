// mlirfuzz regress

#include "Commands.h"

#include "mlirfuzz/Campaign/Needs.h"
#include "mlirfuzz/Triage/Extension.h"

#include "mlirfuzz/Campaign/Lookup.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

static ExitStatus regress();
static Command command("regress",
                       "Replay a folder's findings; exit with 1 if one fails "
                       "that is not dealt with",
                       regress);
static cl::opt<std::string> named(cl::Positional, cl::Required,
                                  cl::sub(command), cl::desc("DIR|FINDING"));
static cl::list<std::string> ids(cl::Positional, cl::sub(command),
                                 cl::desc("[ID...]"));
static cl::list<std::string> known("known", cl::sub(command),
                                   cl::value_desc("PATH"),
                                   cl::desc(kKnownHelp));

/// The campaign folder, and the ids that are asked for; none for all.
static Error findAsked(std::string &root, llvm::StringSet<> &asked) {
  root = named;
  auto add = [&](Expected<FindingPlace> place) {
    if (place) {
      root = place->root;
      asked.insert(place->id);
    }
    return place.takeError();
  };
  if (Error error =
          namesFinding(named) ? add(findNamed(named)) : Error::success())
    return error;
  for (const std::string &id : ids)
    if (Error error = add(findById(root, id)))
      return error;
  return Error::success();
}

static ExitStatus regress() {
  std::string root;
  llvm::StringSet<> asked;
  if (Error error = findAsked(root, asked))
    return error;
  TriageOptions options;
  options.jobs = coreCount();
  if (Error error = KnownFindings::read(known).moveInto(options.known))
    return error;
  Expected<Folder> folder = Folder::open(root);
  if (!folder)
    return folder.takeError();
  Store store = folder->store();
  size_t stored = asked.empty() ? store.ids().size() : asked.size();
  if (!stored)
    return createStringError("'" + root + "' has no findings to replay");
  if (instrumentsOnDemand())
    restartWith(librariesToRecheck(root));
  std::vector<Finding> findings = store.loadAll();
  if (!asked.empty())
    llvm::erase_if(findings, [&](const Finding &finding) {
      return !asked.contains(finding.id);
    });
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
