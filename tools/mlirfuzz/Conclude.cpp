// How `run` and `triage` end: finishing findings, and saying what is left.

#include "Commands.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Report/Listing.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Filter.h"

namespace mlirfuzz {

/// How many bugs are printed.
static constexpr size_t kShown = 20;

/// The filters of `list` for what `focus` is about. One of them is enough.
static FacetValues ownersOf(const Focus &focus) {
  FacetValues owners;
  for (const std::string &pass : focus.passes) {
    owners["pass"].push_back(pass);
    for (const PassStep &inner : expandPipeline({pass}))
      if (!llvm::is_contained(owners["pass"], inner.name))
        owners["pass"].push_back(inner.name);
  }
  if (!focus.dialects.empty())
    owners["dialect"] = focus.dialects;
  return owners;
}

static void printBest(std::vector<Finding> findings,
                      const Conclusion &conclusion, StringRef quoted) {
  FacetValues owners = ownersOf(conclusion.focus);
  std::vector<Filter> filters;
  for (const auto &owner : owners)
    filters.push_back(llvm::cantFail(Filter::make({owner})));
  auto others =
      std::ranges::stable_partition(findings, [&](const Finding &finding) {
        return filters.empty() ||
               (!conclusion.until.empty() &&
                finding.fault.title.contains(conclusion.until)) ||
               llvm::any_of(filters, [&](const Filter &filter) {
                 return filter.passes(finding);
               });
      });
  ArrayRef<Finding> own = ArrayRef(findings).drop_back(others.size());
  llvm::outs() << "\n";
  printFindings(llvm::outs(), own, {.limit = kShown});

  llvm::StringSet<> otherBugs;
  for (const Finding &finding : others)
    if (finding.isOpen())
      otherBugs.insert(finding.rank.group);
  for (const Finding &finding : own)
    otherBugs.erase(finding.rank.group);
  if (owners.empty())
    llvm::outs() << "All of them: mlirfuzz list " << quoted << "\n";
  for (const auto &[facet, names] : owners)
    llvm::outs() << "All of them: mlirfuzz list " << quoted << " --" << facet
                 << " " << llvm::join(names, ",") << "\n";
  if (!otherBugs.empty())
    llvm::outs() << "And " << otherBugs.size()
                 << " open bugs in other code: mlirfuzz list " << quoted
                 << "\n";
}

ExitStatus conclude(const Folder &folder, const TriageFlags &flags,
                    const TriageOptions &options,
                    const Conclusion &conclusion) {
  if (Error error = conclusion.deadline > 0
                        ? finishFindings(folder, options, conclusion.deadline)
                        : Error::success())
    return error;
  bool isOutOfTime = now() >= conclusion.deadline;
  Expected<std::vector<Finding>> findings = writeReports(folder);
  if (!findings)
    return findings.takeError();

  std::string quoted = shellQuote(folder.path()),
              triage = "mlirfuzz triage --out " + quoted;
  printBest(*findings, conclusion, quoted);
  llvm::outs() << "In a browser: " << joinPath(folder.report(), "index.html")
               << "\n";
  if (!options.main && fuzzesUpstream() && !fuzzesMain() && !findings->empty())
    llvm::outs() << "It has not looked which are on main. For that, run "
                    "scripts/fetch-mlir.sh main, then "
                 << triage << "\n";
  size_t faults = countQueued(folder, /*slow=*/false);
  if (size_t count = isOutOfTime ? unfinishedOf(*findings, options).size() : 0)
    llvm::outs() << "To reduce the rest (" << count << "): " << triage << "\n";
  if (faults && conclusion.isCutShort)
    llvm::outs() << "To replay the faults that are still queued (" << faults
                 << "): " << triage << "\n";
  if (size_t count = countQueued(folder, /*slow=*/true))
    llvm::outs() << "To replay the suspected hangs (" << count
                 << "): " << triage << "\n";

  if (flags.failOnNew &&
      llvm::any_of(*findings, [](auto &f) { return f.isOpen(); }))
    return 1;
  if (faults && !conclusion.isCutShort)
    return createStringError(Twine(faults) +
                             " faults could not be checked, as their replays "
                             "were killed; they stay queued for `" +
                             triage + "`");
  if (faults && flags.failOnNew)
    return createStringError(
        "no finding is open, but not all faults were replayed");
  return 0;
}

} // namespace mlirfuzz
