#include "mlirfuzz/Report/Terminal.h"

#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Source.h"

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
static void addStrategyLines(const CampaignStatus &status,
                             std::vector<std::string> &lines) {
  constexpr size_t shown = 6;
  std::map<std::string, Yield> sums;
  for (const auto &[name, worker] : status.workers)
    for (const auto &[strategy, yield] : worker.strategies)
      if (yield.isEdit) {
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

static std::vector<std::string> statusLines(const CampaignStatus &status) {
  // One line for each target, so that any number of workers fits the screen.
  std::map<StringRef, WorkerStatistics> targets;
  for (const auto &[name, worker] : status.workers) {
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
  addStrategyLines(status, lines);
  lines[0] = formatv(
      "[{0}] {1} findings, the last {2:f0} s ago; {3} inputs ({4:f0}/s, "
      "{5:p0} valid), {6} edges",
      clock(status.seconds), status.findings, status.secondsSinceFinding,
      status.inputs, ratio(status.inputs, status.seconds), ratio(valid, inputs),
      status.edges);
  return lines;
}

void StatusDisplay::show(const CampaignStatus &status) {
  raw_ostream &os = llvm::errs();
  std::string text;
  if (linesOnScreen)
    text = formatv("\x1b[{0}A\x1b[J", std::exchange(linesOnScreen, 0));
  for (const Finding &finding : status.news)
    if (finding.isOpen())
      text += formatv("[{0}] new {1} {2}\n", clock(status.seconds), finding.id,
                      finding.fault.title);
  std::vector<std::string> lines = statusLines(status);
  if (os.is_displayed()) {
    // A line that wrapped would spoil the count, so wrapping is turned off.
    text += "\x1b[?7l" + llvm::join(lines, "\n") + "\x1b[?7h\n";
    linesOnScreen = lines.size();
  } else if (status.seconds >= lastPlainLine + 10 || lastPlainLine == 0) {
    lastPlainLine = status.seconds;
    text += lines[0] + "\n";
  }
  os << text;
}

} // namespace mlirfuzz
