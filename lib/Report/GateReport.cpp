#include "mlirfuzz/Report/GateReport.h"

#include "Markup.h"

#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

/// A comment on a pull request has to be short.
static constexpr size_t kMaxItems = 10, kMaxCases = 3, kMaxCaseLines = 40;

namespace {
/// Writes the same words for a terminal or as Markdown.
class Writer {
public:
  Writer(const Folder &folder, bool isMarkdown)
      : folder(folder), isMarkdown(isMarkdown) {}

  void heading(const Twine &words) {
    text += ((isMarkdown ? "### " : "\n") + words + "\n\n").str();
  }
  void paragraph(const Twine &words) { text += (words + "\n\n").str(); }
  void list(const Twine &title, ArrayRef<std::string> items);
  void bugs(const Twine &title, ArrayRef<const Finding *> findings);

  std::string literal(StringRef words) const {
    return isMarkdown ? markup::literal(printable(words)) : printable(words);
  }
  std::string code(StringRef words) const {
    return isMarkdown ? markup::code(printable(words)) : printable(words);
  }

  std::string text;

private:
  const Folder &folder;
  bool isMarkdown;
  size_t cases = 0;
};
} // namespace

void Writer::list(const Twine &title, ArrayRef<std::string> items) {
  if (items.empty())
    return;
  text += (title + "\n").str();
  for (const std::string &item : items.take_front(kMaxItems))
    text += "- " + item + "\n";
  text +=
      items.size() > kMaxItems
          ? llvm::formatv("- and {0} more\n\n", items.size() - kMaxItems).str()
          : "\n";
}

void Writer::bugs(const Twine &title, ArrayRef<const Finding *> findings) {
  std::vector<std::string> items;
  for (const Finding *finding : findings) {
    const Blame &blame = finding->fault.blame;
    std::string &item = items.emplace_back(code(finding->id) + " " +
                                           literal(finding->fault.title));
    if (blame.line)
      item += ", at " + code(blame.location());
    if (finding->comparison.isIntroduced())
      item += ". Without the change: " + literal(finding->comparison.before);
    ReportEntry entry = ReportEntry::load(folder.store(), *finding);
    if (entry.isEncoded ||
        StringRef(entry.reproducer).count('\n') > kMaxCaseLines ||
        ++cases > kMaxCases)
      continue;
    std::string block =
        isMarkdown ? markup::block("mlir", entry.reproducer) : entry.reproducer;
    item +=
        "\n\n  " + replaceAll(StringRef(block).rtrim(), "\n", "\n  ") + "\n";
  }
  list(title, items);
}

/// One finding of each group among the open ones in one of `states`.
static std::vector<const Finding *>
bugsIn(ArrayRef<Finding> findings,
       std::initializer_list<Comparison::State> states) {
  std::vector<const Finding *> bugs;
  llvm::StringSet<> groups;
  for (const Finding &finding : findings)
    if (finding.isOpen() &&
        llvm::is_contained(states, finding.comparison.state) &&
        groups.insert(finding.rank.group).second)
      bugs.push_back(&finding);
  return bugs;
}

bool hasIntroduced(ArrayRef<Finding> findings) {
  return !bugsIn(findings, {Comparison::Introduced, Comparison::NewWay})
              .empty();
}

static std::string count(size_t number, StringRef noun) {
  return llvm::formatv("{0:n} {1}{2}", number, noun, number == 1 ? "" : "s");
}

static void writeRetests(Writer &out, ArrayRef<Retest> retests) {
  std::map<Comparison::State, std::vector<std::string>> items;
  for (const Retest &one : retests)
    if (one.isGiven || one.comparison.state == Comparison::Fixed)
      items[one.comparison.state].push_back(
          out.code(one.label) + " " +
          out.literal(one.comparison.state == Comparison::Fixed
                          ? one.comparison.before + ". Now: " + one.after
                          : one.after));
  out.list("Fixed:", items[Comparison::Fixed]);
  out.list("Fixed for the reduced case, but not for the original:",
           items[Comparison::Unfixed]);
  // A whole campaign has hundreds that the change is not about.
  if (size_t old = items[Comparison::Old].size(); old > kMaxItems)
    out.paragraph("Not fixed: " + Twine(old) + " of the given findings.");
  else
    out.list("Not fixed:", items[Comparison::Old]);
  llvm::append_range(items[Comparison::FailsNeither],
                     items[Comparison::Unsteady]);
  out.list("No verdict, since these do not fail every time without the change:",
           items[Comparison::FailsNeither]);
}

/// For each file, its changed lines that have run or have not, as "3-5, 9".
static std::vector<std::string> describeLines(const Writer &out,
                                              const Gate &gate, bool ran) {
  llvm::MapVector<StringRef, std::string> files;
  auto isWanted = [&](size_t index, StringRef path) {
    return index < gate.lines.size() && gate.lines[index].path == path &&
           gate.end.changedLines.contains(static_cast<int64_t>(index)) == ran;
  };
  for (auto [index, line] : llvm::enumerate(gate.lines)) {
    if (!isWanted(index, line.path))
      continue;
    std::string &numbers = files[line.path];
    bool goesOn = isWanted(index - 1, line.path) &&
                  gate.lines[index - 1].number + 1 == line.number;
    if (goesOn && isWanted(index + 1, line.path) &&
        gate.lines[index + 1].number == line.number + 1)
      continue;
    numbers += (goesOn            ? "-"
                : numbers.empty() ? ""
                                  : ", ") +
               std::to_string(line.number);
  }
  std::vector<std::string> items;
  for (const auto &[path, numbers] : files)
    items.push_back(out.code(path) + ": " + numbers);
  return items;
}

static std::string render(Writer out, const Gate &gate,
                          ArrayRef<Finding> findings) {
  size_t introduced =
      bugsIn(findings, {Comparison::Introduced, Comparison::NewWay}).size();
  std::string gap = gate.findGap();
  out.heading(introduced
                  ? "mlirfuzz: " + count(introduced, "bug") + " introduced"
              : gap.empty() ? "mlirfuzz: no bug introduced"
                            : "mlirfuzz: not checked");
  if (!introduced && !gap.empty())
    out.paragraph("Cause: " + out.literal(gap) + ".");
  out.bugs("Introduced:", bugsIn(findings, {Comparison::Introduced}));
  out.bugs("Introduced as a new way to an old bug, which other inputs reach "
           "without the change:",
           bugsIn(findings, {Comparison::NewWay}));
  writeRetests(out, gate.retests);
  out.bugs("The fix misses these variants:",
           bugsIn(findings, {Comparison::Unfixed}));
  out.bugs("These fail only with the change, but not every time:",
           bugsIn(findings, {Comparison::Unsteady}));

  out.paragraph("Tested with " + count(gate.end.inputs, "input") + "." +
                (gate.lines.empty()
                     ? ""
                     : " Of " + count(gate.lines.size(), "changed line") +
                           " with code, " +
                           std::to_string(gate.end.changedLines.size()) +
                           " ran."));
  out.list("Ran:", describeLines(out, gate, /*ran=*/true));
  out.list("Never ran:", describeLines(out, gate, /*ran=*/false));
  auto files = llvm::map_to_vector(
      gate.unfollowed, [&](StringRef file) { return out.code(file); });
  out.list("Changed, but with no line to follow:", files);
  if (size_t number = bugsIn(findings, {Comparison::NotComparable}).size())
    out.paragraph("Not compared: " + count(number, "bug") +
                  " that a release build does not show. Give --baseline the "
                  "base revision's mlirfuzz to compare those too.");
  out.paragraph("Old bugs, which fail without the change too: " +
                Twine(bugsIn(findings, {Comparison::Old}).size()) + ".");
  return out.text;
}

static Error writeVerdict(const Folder &folder, StringRef text) {
  Error error = makeFolder(folder.report());
  return error ? std::move(error)
               : writeFile(joinPath(folder.report(), "verdict.md"),
                           text.rtrim().str() + "\n");
}

Error reportGate(const Folder &folder, const Gate &gate,
                 ArrayRef<Finding> findings) {
  llvm::outs() << render({folder, /*isMarkdown=*/false}, gate, findings);
  return writeVerdict(folder,
                      render({folder, /*isMarkdown=*/true}, gate, findings));
}

Error reportNotChecked(const Folder &folder, StringRef reason) {
  Writer out(folder, /*isMarkdown=*/true);
  out.heading("mlirfuzz: not checked");
  out.paragraph("Cause: " + out.literal(reason.split('\n').first) + ".");
  // An empty list of results would close the alerts of the earlier run.
  std::ignore =
      llvm::sys::fs::remove(joinPath(folder.report(), "findings.sarif"));
  return writeVerdict(folder, out.text);
}

} // namespace mlirfuzz
