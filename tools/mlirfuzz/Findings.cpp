// mlirfuzz list, show, report and mark: the commands on a campaign folder.

#include "Commands.h"

#include "mlirfuzz/Report/Listing.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Extension.h"

#include "mlirfuzz/Campaign/Lookup.h"
#include "mlirfuzz/Triage/Filter.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

static ExitStatus list();
static ExitStatus show();
static ExitStatus report();
static ExitStatus mark();
static Command listCommand("list", "List a folder's findings, best first",
                           list);
static Command showCommand("show", "Print one finding", show);
static Command reportCommand("report",
                             "Write a folder's HTML, JSON and SARIF reports",
                             report);
static Command markCommand("mark", "Set the status of a finding and its group",
                           mark);
static cl::opt<std::string> root(cl::Positional, cl::Required,
                                 cl::sub(listCommand), cl::sub(showCommand),
                                 cl::sub(reportCommand), cl::sub(markCommand),
                                 cl::desc("DIR"));
static cl::opt<bool>
    all("all", cl::sub(listCommand),
        cl::desc("Also each group's other findings, and those dealt with"));
static cl::opt<bool> asJSON("json", cl::sub(listCommand),
                            cl::desc("Every finding, as JSON"));
static cl::opt<bool> asSARIF("sarif", cl::sub(listCommand),
                             cl::desc("The open findings, as SARIF"));
static cl::opt<bool>
    asSignatures("signatures", cl::sub(listCommand),
                 cl::desc("Every finding, as a file for --known"));
static cl::opt<std::string> shownId(cl::Positional, cl::sub(showCommand),
                                    cl::desc("ID"));
static cl::opt<std::string> id(cl::Positional, cl::Required,
                               cl::sub(markCommand), cl::desc("ID"));
static cl::opt<std::string>
    status(cl::Positional, cl::Required, cl::sub(markCommand),
           cl::desc("new|reported|duplicate|ignored|fixed"));
static cl::opt<std::string> url("url", cl::sub(markCommand),
                                cl::value_desc("URL"),
                                cl::desc("Where it is reported"));
static cl::opt<bool>
    alone("alone", cl::sub(markCommand),
          cl::desc("Leave the other findings of its group as they are"));

/// An option for each facet.
static std::map<StringRef, cl::list<std::string>> facetFlags = [] {
  std::map<StringRef, cl::list<std::string>> flags;
  for (const Facet &facet : allFacets())
    flags.try_emplace(facet.name, facet.name, cl::sub(listCommand),
                      cl::CommaSeparated, cl::value_desc("A,B"),
                      cl::desc(facet.help));
  return flags;
}();

/// A value that nothing has may be mistyped.
static void noteUnknownValues(const FacetValues &wanted,
                              ArrayRef<Finding> findings) {
  for (const auto &[facet, values] : wanted)
    for (const std::string &value : values)
      if (Filter one = llvm::cantFail(Filter::make({{facet, {value}}}));
          llvm::none_of(findings, [&](const Finding &finding) {
            return one.passes(finding);
          }))
        llvm::errs() << "note: no finding has the " << facet << " '"
                     << printable(value) << "'\n";
}

static ExitStatus list() {
  FacetValues wanted;
  for (const auto &[facet, values] : facetFlags)
    wanted[facet.str()].assign(values.begin(), values.end());
  Expected<Filter> filter = Filter::make(wanted);
  Expected<Folder> folder = filter ? Folder::open(root) : filter.takeError();
  if (!folder)
    return folder.takeError();
  std::vector<Finding> findings = folder->store().loadAll();
  noteUnknownValues(wanted, findings);
  llvm::erase_if(findings, [&](const Finding &finding) {
    return !filter->passes(finding);
  });
  if (asJSON || asSARIF)
    llvm::outs() << llvm::formatv("{0:2}\n", asJSON
                                                 ? llvm::json::Value(findings)
                                                 : renderSARIF(findings));
  else if (asSignatures)
    for (const Finding &finding : findings)
      llvm::outs() << KnownFindings::format(finding) << "\n";
  else
    printFindings(
        llvm::outs(), findings,
        {.showsMembers = all,
         .showsClosed = all || filter->asks("status"),
         .foldsPiles = !all && !filter->asks("pile") && !filter->asks("main")});
  if (size_t count = llvm::count_if(findings,
                                    [](const Finding &finding) {
                                      return finding.isOpen() &&
                                             finding.onMain.revision.empty();
                                    });
      count && fuzzesUpstream() && !asJSON && !asSARIF && !asSignatures) {
    llvm::outs().flush();
    llvm::errs() << "note: mlirfuzz has not looked whether " << count
                 << " of them are on main\n";
  }
  return 0;
}

/// The finding at `place`, of `findings`.
static Expected<const Finding &> pick(Expected<FindingPlace> place,
                                      std::vector<Finding> &findings) {
  if (!place)
    return place.takeError();
  findings = Store(place->root).loadAll();
  for (const Finding &finding : findings)
    if (finding.id == place->id)
      return finding;
  return createStringError("the finding " + place->id + " cannot be read");
}

static ExitStatus show() {
  Expected<FindingPlace> place =
      !shownId.empty() ? findById(root, shownId)
      : namesFinding(root)
          ? findNamed(root)
          : createStringError("say which finding: mlirfuzz show DIR ID");
  Store store(place ? place->root : "");
  std::vector<Finding> findings;
  Expected<const Finding &> meant = pick(std::move(place), findings);
  if (!meant)
    return meant.takeError();
  std::vector<const Finding *> related;
  for (const Finding &finding : findings)
    if (finding.rank.group == meant->rank.group)
      related.push_back(&finding);
  printFinding(llvm::outs(), ReportEntry::load(store, *meant), related);
  return 0;
}

static ExitStatus report() {
  Expected<Folder> folder = Folder::open(root);
  // Only the harness that has counted the edges can place them.
  if (folder && !listFolder(folder->edges()).empty())
    restartWith({std::from_range, folder->instrumented()},
                {"mlirfuzz-libfuzzer"});
  if (Error error =
          folder ? writeReports(*folder).takeError() : folder.takeError())
    return error;
  llvm::outs() << joinPath(folder->report(), "index.html") << "\n";
  return 0;
}

static ExitStatus mark() {
  std::optional<Status> wanted = parseName<Status>(status);
  if (!wanted || !isForUsers(*wanted))
    return createStringError("unknown status '" + status + "'; use " +
                             status.HelpStr);
  if (wanted == Status::Reported && url.empty())
    return createStringError("say where it is reported, with --url");
  if (llvm::any_of(url.getValue(),
                   [](char c) { return c == ' ' || !llvm::isPrint(c); }))
    return createStringError("--url must be ASCII without spaces");
  std::vector<Finding> findings;
  Expected<const Finding &> picked = pick(findById(root, id), findings);
  if (!picked)
    return picked.takeError();
  const Finding &meant = *picked;
  for (const Finding &finding : findings) {
    // A member that has a status of its own keeps it.
    if (&finding != &meant &&
        (alone || finding.rank.group != meant.rank.group ||
         finding.mark.status != meant.mark.status))
      continue;
    if (Error error = Store(root).update(finding.id, [&](Finding &stored) {
          stored.mark.status = *wanted;
          if (!url.empty())
            stored.mark.url = url;
        }))
      return error;
    llvm::outs() << finding.id << " " << status << "\n";
  }
  return 0;
}

} // namespace mlirfuzz
