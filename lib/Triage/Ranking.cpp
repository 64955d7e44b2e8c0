#include "mlirfuzz/Triage/Ranking.h"

#include "mlirfuzz/Triage/Grouping.h"

namespace mlirfuzz {

static bool isDeepNesting(const Finding &finding) {
  const Fault &fault = finding.fault;
  return fault.failure.kind == Kind::StackOverflow &&
         (fault.activity.stage != Stage::Pass || finding.reduced.ops > 100);
}

static int64_t scoreOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  int64_t score = infoOf(fault.failure.kind).rank;
  score += finding.stockCrash() && score >= 20 ? 40 : 0;
  score += fault.blame.line ? 3 : 0;
  score -= finding.isFlaky() ? 15 : 0;
  score -= std::min<int64_t>(finding.reduced.ops / 4, 8);
  // Each of these outweighs all of the above.
  if (fault.isDisputed())
    return score + 150;
  bool unverified = !fault.activity.hadValidInput() ||
                    finding.original.pipeline.has(Pipeline::NoVerifyEach);
  return score + (isDeepNesting(finding) ? 100
                  : finding.isTestOnly   ? 300
                  : unverified           ? 500
                                         : 700);
}

/// This outweighs all of the score. Test code and deep nesting stay last.
static int64_t tierOnMain(const Finding &finding) {
  if (finding.onMain.isGone())
    return -1000;
  return finding.onMain.state == OnMain::Live && !finding.isTestOnly &&
                 !finding.fault.isDisputed() && !isDeepNesting(finding)
             ? 1000
             : 0;
}

/// A wrong value that mlir-runner has shown outweighs any crash, live on main
/// or not.
static int64_t tierOfWrongValue(const Finding &finding) {
  return finding.runner.state == RunnerResult::Shows &&
                 finding.fault.activity.form == "value" &&
                 !finding.isTestOnly && !finding.onMain.isGone()
             ? 1200
             : 0;
}

/// And this outweighs all that.
static int64_t tierOfChange(const Finding &finding) {
  return finding.comparison.concernsChange() ? 5000 : 0;
}

double worthOf(const Finding &finding) {
  int64_t score = scoreOf(finding);
  return score >= 725 ? 1 : score >= 500 ? 0.3 : 0.1;
}

void rankFindings(std::vector<Finding> &findings) {
  for (Finding &finding : findings)
    finding.rank.score = scoreOf(finding) + tierOnMain(finding) +
                         tierOfWrongValue(finding) + tierOfChange(finding);
  llvm::sort(findings, [](const Finding &a, const Finding &b) {
    return std::tuple(!a.isOpen(), -a.rank.score, StringRef(a.id)) <
           std::tuple(!b.isOpen(), -b.rank.score, StringRef(b.id));
  });
  std::vector<Membership> members = groupByCause(findings);
  std::vector<std::pair<size_t, Finding>> ranked;
  for (auto [finding, member] : llvm::zip(findings, members)) {
    finding.rank.group = findings[member.group].id;
    finding.rank.groupedBy = member.rules;
    ranked.emplace_back(member.group, finding);
  }
  llvm::stable_sort(ranked, llvm::less_first());
  for (auto [finding, entry] : llvm::zip(findings, ranked))
    finding = std::move(entry.second);
}

} // namespace mlirfuzz
