// The order in which MLIR's maintainers want to hear of findings.

#include "mlirfuzz/Triage/Finding.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlirfuzz {

static int64_t scoreOf(const Finding &finding) {
  // What is not listed is a memory error that a sanitizer has named.
  int64_t score = llvm::StringSwitch<int64_t>(finding.kind)
                      .Case("signal", 40)
                      .Cases({"assertion", "unreachable", "fatal-error"}, 30)
                      .Cases({"invalid-output", "undeclared-dialect"}, 20)
                      .Case("undefined-behavior", 15)
                      .Cases({"round-trip", "leak", "stack-overflow"}, 10)
                      .Cases({"hang", "out-of-memory"}, 5)
                      .Default(80);
  score += finding.crashesStock && score >= 20 ? 40 : 0;
  score += finding.line ? 3 : 0;
  score -= finding.flaky ? 15 : 0;
  score -= std::min<int64_t>(finding.reducedOps / 4, 8);
  // Each of these outweighs all of the above.
  bool unverified = !finding.validInput ||
                    StringRef(finding.pipeline).contains("-verify-each=0");
  bool deepNesting = finding.kind == "stack-overflow" &&
                     (finding.stage != "pass" || finding.reducedOps > 100);
  return score + (deepNesting        ? 100
                  : finding.testOnly ? 300
                  : unverified       ? 500
                                     : 700);
}

double worthOf(const Finding &finding) {
  int64_t score = scoreOf(finding);
  return score >= 725 ? 1 : score >= 500 ? 0.3 : 0.1;
}

void rankFindings(std::vector<Finding> &findings) {
  for (Finding &finding : findings)
    finding.score = scoreOf(finding);
  llvm::sort(findings, [](const Finding &a, const Finding &b) {
    return std::tuple(!a.isOpen(), -a.score, a.id) <
           std::tuple(!b.isOpen(), -b.score, b.id);
  });
  std::vector<size_t> groups = groupByCause(findings);
  std::map<size_t, size_t> leaders;
  std::vector<std::pair<size_t, Finding>> ranked;
  for (auto [index, finding] : llvm::enumerate(findings)) {
    size_t leader = leaders.emplace(groups[index], index).first->second;
    finding.group = findings[leader].id;
    ranked.emplace_back(leader, finding);
  }
  llvm::stable_sort(ranked, llvm::less_first());
  for (auto [finding, entry] : llvm::zip(findings, ranked))
    finding = std::move(entry.second);
}

} // namespace mlirfuzz
