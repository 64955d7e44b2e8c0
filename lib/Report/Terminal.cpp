#include "mlirfuzz/Report/Terminal.h"

#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Source.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace mlirfuzz {

static std::string clock(double seconds) {
  auto whole = static_cast<int64_t>(seconds);
  return llvm::formatv("{0}:{1,0+2}:{2,0+2}", whole / 3600, whole / 60 % 60,
                       whole % 60);
}

static double ratio(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

/// The strategies that have found most, over all workers.
static void addStrategyLines(const Progress &progress,
                             std::vector<std::string> &lines) {
  constexpr size_t shown = 6;
  std::map<std::string, Yield> sums;
  for (const auto &[name, worker] : progress.workers)
    for (const auto &[strategy, yield] : worker.strategies)
      // Those without a hyphen, and "from-", only say where a mutation starts.
      if (StringRef(strategy).contains('-') &&
          !StringRef(strategy).starts_with("from-")) {
        Yield &sum = sums[strategy];
        sum.tried += yield.tried;
        sum.valid += yield.valid;
        sum.coverage += yield.coverage;
        sum.crashes += yield.crashes;
      }
  std::vector<std::pair<std::string, Yield>> best(sums.begin(), sums.end());
  llvm::stable_sort(best, [](auto &a, auto &b) {
    return std::tie(a.second.crashes, a.second.coverage) >
           std::tie(b.second.crashes, b.second.coverage);
  });
  lines.push_back(formatv("  {0,-26}{1,10}{2,7}{3,14}{4,12}", "strategy",
                          "tried", "valid", "new coverage", "new faults"));
  for (const auto &[name, sum] : ArrayRef(best).take_front(shown))
    lines.push_back(formatv("  {0,-26}{1,10}{2,7:p0}{3,14}{4,12}", name,
                            sum.tried, ratio(sum.valid, sum.tried),
                            sum.coverage, sum.crashes));
}

static std::vector<std::string> statusLines(const Progress &progress) {
  // One line for each target, so that any number of workers fits the screen.
  std::map<StringRef, WorkerStatistics> targets;
  for (const auto &[name, worker] : progress.workers) {
    WorkerStatistics &sum = targets[StringRef(name).split('.').first];
    sum.inputs += worker.inputs;
    sum.valid += worker.valid;
    sum.crashes += worker.crashes;
    sum.seconds += worker.seconds;
    sum.edges = std::max(sum.edges, worker.edges);
  }
  int64_t inputs = 0, valid = 0;
  std::vector<std::string> lines = {
      "", formatv("  {0,-26}{1,10}{2,7}{3,14}{4,12}{5,9}", "target", "inputs",
                  "valid", "inputs/core-s", "edges", "faults")};
  for (const auto &[name, sum] : targets) {
    inputs += sum.inputs;
    valid += sum.valid;
    lines.push_back(formatv("  {0,-26}{1,10}{2,7:p0}{3,14:f0}{4,12}{5,9}", name,
                            sum.inputs, ratio(sum.valid, sum.inputs),
                            ratio(sum.inputs, sum.seconds), sum.edges,
                            sum.crashes));
  }
  addStrategyLines(progress, lines);
  lines[0] = formatv(
      "[{0}] {1} findings, the last {2:f0} s ago; {3} inputs ({4:f0}/s, "
      "{5:p0} valid), {6} edges",
      clock(progress.seconds), progress.findings, progress.secondsSinceFinding,
      progress.inputs, ratio(progress.inputs, progress.seconds),
      ratio(valid, inputs), progress.edges);
  return lines;
}

void StatusDisplay::show(const Progress &progress) {
  raw_ostream &os = llvm::errs();
  std::string text;
  if (linesOnScreen)
    text = formatv("\x1b[{0}A\x1b[J", std::exchange(linesOnScreen, 0));
  for (const Finding &finding : progress.news)
    if (finding.isOpen())
      text += formatv("[{0}] new {1} {2}\n", clock(progress.seconds),
                      finding.id, finding.title);
  std::vector<std::string> lines = statusLines(progress);
  if (os.is_displayed()) {
    // A line that wrapped would spoil the count, so wrapping is turned off.
    text += "\x1b[?7l" + llvm::join(lines, "\n") + "\x1b[?7h\n";
    linesOnScreen = lines.size();
  } else if (progress.seconds >= lastPlainLine + 10 || lastPlainLine == 0) {
    lastPlainLine = progress.seconds;
    text += lines[0] + "\n";
  }
  os << text;
}

void printFindings(raw_ostream &os, ArrayRef<Finding> findings, bool all,
                   size_t limit) {
  llvm::StringMap<size_t> sizes;
  std::map<std::string, size_t> closed;
  for (const Finding &finding : findings)
    ++(finding.isOpen() ? sizes[finding.group] : closed[finding.status]);
  size_t rank = 0;
  for (const Finding &finding : findings) {
    bool leads = finding.group == finding.id;
    if (!all && (!leads || !finding.isOpen()))
      continue;
    if ((rank += leads) > limit)
      break;
    SmallVector<std::string> tags;
    if (finding.status != "new")
      tags.push_back(finding.status);
    if (!finding.pass.empty() && finding.roundTrip().empty() &&
        finding.culprit[0] != '-')
      tags.push_back("-" + finding.pass);
    for (auto [holds, tag] : {std::pair(finding.crashesStock, "crashes stock"),
                              {!finding.validInput, "invalid IR"},
                              {finding.testOnly, "test-only"},
                              {finding.flaky, "flaky"}})
      if (holds)
        tags.emplace_back(tag);
    if (size_t size = sizes.lookup(finding.id); size > 1 && !all)
      tags.push_back(formatv("+{0} alike", size - 1));
    os << formatv("{0,4} {1}  {2}", leads ? std::to_string(rank) : "",
                  finding.id, printable(finding.title))
       << (tags.empty() ? "" : "  [" + printable(llvm::join(tags, ", ")) + "]")
       << "\n";
  }
  os << sizes.size() << " open bugs (" << findings.size() << " findings";
  for (const auto &[status, count] : closed)
    os << ", " << count << " " << printable(status);
  os << ")\n";
}

void printFault(raw_ostream &os, const Fault &fault) {
  os << fault.title << "\n\n";
  for (auto [key, value] :
       {std::pair<StringRef, std::string>("id", fault.id()),
        {"kind", fault.kind},
        {"stage", stageName(fault.stage).str()},
        {"input", fault.hadValidInput() ? "valid IR" : "not verified"},
        {"pass", fault.pass},
        {"pattern", fault.pattern},
        {"op", fault.op},
        {"function", fault.blamed.function},
        {"file", fault.blamed.location()}})
    if (!value.empty())
      os << formatv("  {0,-9} {1}\n", key, value);
  if (std::string excerpt = sourceExcerpt(fault.blamed.file, fault.blamed.line);
      !excerpt.empty())
    os << "\n" << excerpt;
  os << "\n" << fault.log;
}

} // namespace mlirfuzz
