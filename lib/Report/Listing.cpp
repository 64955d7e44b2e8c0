#include "mlirfuzz/Report/Listing.h"

#include "mlirfuzz/Report/Log.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Owners.h"
#include "mlirfuzz/Triage/Ranking.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

using llvm::formatv;
using Group = SmallVector<const Finding *>;

/// A list of up to this many bugs is short enough to show its piles in full.
static constexpr size_t kShortList = 50;

/// The title, the place, the trigger and the tags.
static std::string describe(const Finding &finding,
                            ArrayRef<std::string> moreTags = {}) {
  const Fault &fault = finding.fault;
  SmallVector<std::string> tags;
  if (finding.mark.status != Status::New)
    tags.emplace_back(nameOf(finding.mark.status));
  // The pass that was running may be one that another has started.
  ArrayRef<PassStep> steps = finding.reduced.pipeline.steps;
  if (!fault.activity.pass.empty())
    if (std::string pass =
            "-" + (steps.empty() ? fault.activity.pass : steps.back().name);
        pass != fault.blame.culprit)
      tags.push_back(pass);
  llvm::append_range(tags, tagsOf(finding));
  llvm::append_range(tags, moreTags);

  std::string line = fault.title;
  if (fault.blame.line && fault.blame.sort == Culprit::Function)
    line += ("  " + llvm::sys::path::filename(fault.blame.location())).str();
  if (std::string trigger = describeTrigger(finding.reduced.oddities);
      !trigger.empty())
    line += "  (" + trigger + ")";
  return printable(tags.empty() ? line
                                : line + "  [" + llvm::join(tags, ", ") + "]");
}

static void printGroup(raw_ostream &os, const Group &group, size_t rank,
                       bool showsMembers) {
  for (const Finding *finding :
       ArrayRef(group).take_front(showsMembers ? group.size() : 1)) {
    SmallVector<std::string> tags;
    if (showsMembers && !finding->rank.groupedBy.empty())
      tags.push_back("grouped by " +
                     llvm::join(finding->rank.groupedBy, " and "));
    if (!showsMembers && group.size() > 1)
      tags.push_back(formatv("+{0} alike", group.size() - 1));
    os << formatv("{0,4} {1}  {2}\n",
                  finding == group.front() ? std::to_string(rank) : "",
                  finding->id, describe(*finding, tags));
  }
}

static void printCount(raw_ostream &os, ArrayRef<Finding> findings) {
  llvm::StringSet<> open;
  std::map<StringRef, size_t> closed;
  for (const Finding &finding : findings)
    if (finding.isOpen())
      open.insert(finding.rank.group);
    else
      ++closed[nameOf(finding.mark.status)];
  os << open.size() << " open bugs (" << findings.size() << " findings";
  for (const auto &[status, count] : closed)
    os << ", " << count << " " << printable(status);
  os << ")\n";
}

void printFindings(raw_ostream &os, ArrayRef<Finding> findings,
                   const ListOptions &options) {
  llvm::MapVector<StringRef, Group> groups;
  for (const Finding &finding : findings)
    if (options.showsClosed || finding.isOpen())
      groups[finding.rank.group].push_back(&finding);

  bool folds = options.foldsPiles && groups.size() > kShortList;
  llvm::MapVector<StringRef, std::pair<std::string, size_t>> piles;
  size_t rank = 0;
  for (const Group &group : llvm::make_second_range(groups))
    if (Pile pile = pileOf(*group.front()); pile && folds)
      ++piles.try_emplace(pile.name, pile.description, 0).first->second.second;
    else if (++rank <= options.limit)
      printGroup(os, group, rank, options.showsMembers);
  for (const auto &[name, pile] : piles)
    if (rank <= options.limit)
      os << formatv("{0,17}  that {1}  [--pile {2}]\n",
                    formatv("+{0}", pile.second), pile.first, name);
  printCount(os, findings);
}

using Facts = SmallVector<std::pair<std::string, std::string>>;

static Facts factsOf(const Fault &fault, StringRef id) {
  return {
      {"id", id.str()},
      {"kind", fault.failure.name},
      {"stage", fault.activity.stageName().str()},
      {"input", fault.activity.hadValidInput() ? "valid IR" : "not verified"},
      {"form", fault.activity.form},
      {"pass", fault.activity.pass},
      {"pattern", fault.activity.pattern},
      {"op", fault.activity.op},
      {"function", fault.blame.function},
      {"file", fault.blame.location()}};
}

static void printFacts(raw_ostream &os, const Facts &facts) {
  os << "\n";
  for (const auto &[key, value] : facts)
    if (!value.empty())
      os << printable(formatv("  {0,-9} {1}\n", key, value).str());
}

static void printParagraphs(raw_ostream &os, ArrayRef<StringRef> paragraphs) {
  for (StringRef text : paragraphs)
    if (!text.empty())
      os << "\n" << printable(text.rtrim()) << "\n";
}

void printFinding(raw_ostream &os, const ReportEntry &entry,
                  ArrayRef<const Finding *> related) {
  const Finding &finding = entry.finding;
  os << printable(finding.fault.title) << "\n";
  Facts facts = factsOf(finding.fault, finding.id);
  facts.append({{"library", finding.fault.blame.library},
                {"dialects", llvm::join(dialectsOf(finding), ", ")},
                {"trigger", describeTrigger(finding.reduced.oddities)},
                {"tags", llvm::join(tagsOf(finding), ", ")},
                {"status", nameOf(finding.mark.status).str()},
                {"url", finding.mark.url},
                {"main", describeMain(finding)},
                {"runner", finding.runner.detail}});
  for (const auto &[tool, result] : summariesOf(finding.tools))
    facts.emplace_back("tool", llvm::join_items(": ", tool, result));
  for (const Finding *other : related)
    if (other->id != finding.id)
      facts.emplace_back("alike", other->id + "  " + describe(*other));
  printFacts(os, facts);
  printParagraphs(os, {entry.reproducer, entry.command, entry.caveat,
                       finding.excerpt, entry.stack});
}

void printFault(raw_ostream &os, const Fault &fault) {
  printFacts(os, factsOf(fault, fault.id()));
  printParagraphs(
      os, {sourceExcerpt(fault.blame.file, fault.blame.line), fault.log});
}

} // namespace mlirfuzz
