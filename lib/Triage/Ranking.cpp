#include "mlirfuzz/Triage/Ranking.h"

#include "mlirfuzz/Triage/Grouping.h"

namespace mlirfuzz {

static constexpr int64_t kUnreducedPenalty = 45;

static bool isDeepNesting(const Finding &finding) {
  const Fault &fault = finding.fault;
  return fault.failure.kind == Kind::StackOverflow &&
         (fault.activity.stage != Stage::Pass || finding.reduced.ops > 100);
}

static bool isOfCorruptFile(const Finding &finding) {
  // What no text can say has got past a reader that should have refused it.
  if (finding.reduced.isBinary &&
      finding.fault.activity.stage != Stage::Translate)
    return true;
  return finding.fault.activity.stage == Stage::Parse &&
         findFormat([&](const FormatInfo &info) {
           return info.extension == finding.extension && !info.isText();
         });
}

static bool isRefusedExport(const Finding &finding) {
  return finding.fault.failure.kind == Kind::InvalidOutput &&
         finding.fault.activity.stage == Stage::Translate &&
         finding.original.pipeline.translation;
}

namespace {
struct PileRule {
  StringRef name, description;
  bool (*holds)(const Finding &);
};
} // namespace

/// Besides these, each oddity that is dismissable has a pile.
static constexpr PileRule kPiles[] = {
    {"gone-on-main", "main has fixed, or rejects",
     [](const Finding &finding) { return finding.onMain.isGone(); }},
    {"test-only", "are in MLIR's test code",
     [](const Finding &finding) { return finding.isTestOnly; }},
    {"deep-nesting", "need very deep nesting", isDeepNesting},
    {"disputed", "are disputed wrong code",
     [](const Finding &finding) { return finding.fault.isDisputed(); }},
    {"corrupt-file", "need a corrupt binary file", isOfCorruptFile},
    {"illegal-type",
     "give an op a type that it does not take, instead of failing",
     [](const Finding &finding) { return finding.hasIllegalType(); }},
    {"invalid-export", "export IR which the other side's verifier refuses",
     isRefusedExport}};
static constexpr llvm::StringLiteral kNoPile = "none";

Pile pileOf(const Finding &finding) {
  // Whoever has made a change wants to see all that it brings.
  if (finding.comparison.concernsChange())
    return {kNoPile};
  if (finding.isDismissable() && !finding.onMain.isGone())
    return {finding.reduced.oddest()->name,
            ("need " + finding.reduced.oddest()->phrase).str()};
  for (const PileRule &rule : kPiles)
    if (rule.holds(finding))
      return {rule.name, rule.description.str()};
  return {kNoPile};
}

std::vector<StringRef> pileNames() {
  std::vector<StringRef> names = {kNoPile};
  for (const OddityInfo &info : allOddities())
    if (info.level == OddityInfo::Dismissable)
      names.push_back(info.name);
  for (const PileRule &rule : kPiles)
    names.push_back(rule.name);
  return names;
}

/// What the oddities that remain count against a finding.
static int64_t oddnessOf(const Finding &finding) {
  int64_t oddness = 0;
  for (const OddityInfo *info : odditiesNamed(finding.reduced.oddities))
    oddness += info->level == OddityInfo::Common ? 1 : 45;
  return std::min<int64_t>(oddness, 90);
}

static int64_t scoreOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  int64_t score = infoOf(fault.failure.kind).rank;
  score += finding.stockCrash() && score >= 20 ? 40 : 0;
  score += fault.blame.line ? 3 : 0;
  score -= finding.isFlaky() ? 15 : 0;
  score -= std::min<int64_t>(finding.reduced.ops / 4, 8) + oddnessOf(finding);
  // Until it is reduced, nobody knows how odd its input has to be.
  score -= finding.reduced.isDone ? 0 : kUnreducedPenalty;
  // These classes are far enough apart for the above to matter mostly within
  // one.
  if (fault.isDisputed())
    return score + 150;
  bool unverified = !fault.activity.hadValidInput() ||
                    finding.original.pipeline.has(Pipeline::NoVerifyEach);
  return score + (isDeepNesting(finding)    ? 100
                  : finding.isDismissable() ? 200
                  : finding.isTestOnly      ? 300
                  : unverified              ? 500
                                            : 700);
}

/// This outweighs all of the score. What is in a pile stays last.
static int64_t tierOnMain(const Finding &finding) {
  if (finding.onMain.isGone())
    return -1000;
  return finding.onMain.state == OnMain::Live && !pileOf(finding) ? 1000 : 0;
}

/// A wrong value that mlir-runner has shown outweighs any crash, live on main
/// or not.
static int64_t tierOfWrongValue(const Finding &finding) {
  return finding.runner.state == RunnerResult::Shows &&
                 finding.fault.activity.form == "value" && !pileOf(finding)
             ? 1200
             : 0;
}

/// And this outweighs all that.
static int64_t tierOfChange(const Finding &finding) {
  return finding.comparison.concernsChange() ? 5000 : 0;
}

double worthOf(const Finding &finding) {
  int64_t score =
      scoreOf(finding) + (finding.reduced.isDone ? 0 : kUnreducedPenalty);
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
