// A finding as an issue, with the sections that MLIR's maintainers ask of a
// fuzzer's reports.

#include "Markup.h"

#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Report/Log.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

using namespace markup;

static constexpr size_t kMaxRelated = 40;

static StringRef expectation(const Activity &activity) {
  if (const Oracle *oracle = oracleOf(activity))
    return oracle->expectation;
  if (!activity.hadValidInput())
    return "The input is accepted, or rejected with a diagnostic.";
  return activity.pass.empty()
             ? "The input verifies, so it is processed without a fault."
             : "The input verifies, so the pass makes valid IR or fails with a "
               "diagnostic.";
}

/// What the faulty code was compiled with.
static StringRef describeBuild(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  // A tool's name stands here if only that tool has crashed.
  if (StringRef(finding.origin.foundWith).split(' ').first.contains("-opt") ||
      blame.function.empty())
    return "";
  return blame.file.empty()
             ? "; the faulty code was a release build, without assertions or "
               "sanitizers"
             : "; the faulty code was built with assertions, ASan and UBSan";
}

/// What an earlier report of the same bug would likely have in it.
static std::string searchTermOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  const Activity &activity = fault.activity;
  if (fault.blame.sort == Culprit::Function ||
      (fault.blame.sort == Culprit::Pattern &&
       !StringRef(fault.blame.culprit).contains(' '))) {
    // The last two parts of a name, such as `MulOp::fold`.
    SmallVector<StringRef> parts;
    StringRef(fault.blame.culprit).split(parts, "::");
    if (parts.size() > 1 && parts.back() == "matchAndRewrite")
      return parts.end()[-2].str();
    return llvm::join(ArrayRef(parts).take_back(2), "::");
  }
  SmallVector<std::string> words;
  if (fault.blame.sort == Culprit::Pass)
    words.push_back(StringRef(fault.blame.culprit).ltrim('-').str());
  if (!activity.op.empty() || !finding.dialect.empty())
    words.push_back(activity.op.empty() ? finding.dialect : activity.op);
  if (activity.op.empty() && !activity.oracle.empty() && !fault.isWrongCode())
    words.push_back(fault.failure.generalMessage);
  else if (words.size() < 2)
    words.push_back(fault.blame.sort == Culprit::Folder ? "fold"
                                                        : fault.failure.name);
  return llvm::join(words, " ");
}

static std::string describePlace(const Blame &blame) {
  return blame.line ? " at " + code(withoutLocalPaths(blame.location())) : "";
}

std::string renderMarkdown(const ReportEntry &entry,
                           ArrayRef<const Finding *> related) {
  const Finding &finding = entry.finding;
  const Activity &activity = finding.fault.activity;
  const Blame &blame = finding.fault.blame;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "# [fuzzer-found][mlir]"
     << (finding.dialect.empty() ? "" : "[" + literal(finding.dialect) + "]")
     << " " << literal(withoutLocalPaths(finding.fault.title))
     << "\n\n## Version and environment\n\n"
     << "- Found with: " << literal(finding.origin.foundWith)
     << describeBuild(finding) << "\n";
  if (std::string main = describeMain(finding); !main.empty())
    os << "- Main: " << literal(main) << "\n";
  if (finding.comparison.state != Comparison::NotCompared)
    os << "- Without the change: " << literal(finding.comparison.before)
       << "\n";
  for (const auto &[tool, result] : summariesOf(finding.tools))
    os << "- " << code(tool) << ": " << literal(result) << "\n";

  os << "\n## Reproducer\n\n"
     << code(entry.file) << ":\n\n"
     << block(entry.isEncoded ? "shell"
                              : StringRef(entry.file).rsplit('.').second,
              entry.reproducer)
     << block("shell", entry.command);
  if (!entry.caveat.empty())
    os << entry.caveat << "\n\n";
  if (std::string trigger = describeTrigger(finding.reduced.oddities);
      !trigger.empty())
    os << "The fault " << trigger << ".\n\n";
  os << "## Expected behavior\n\n"
     << expectation(activity) << "\n\n## Actual behavior\n\n";
  if (!blame.function.empty())
    os << (blame.sort == Culprit::Function ? "The fault is in "
                                           : "The fault shows in ")
       << code(blame.function) << describePlace(blame)
       << (activity.op.empty() ? "" : ", on " + code(activity.op))
       << (activity.pattern.empty()
               ? ""
               : ", under the pattern " + code(activity.pattern))
       << "." << (finding.isFlaky() ? " It does not show in every run." : "")
       << "\n\n";
  if (!finding.excerpt.empty())
    os << block("cpp", finding.excerpt);
  os << block("console", entry.stack);
  if (!finding.runner.detail.empty())
    os << "## Stand-alone test\n\n"
       << literal(finding.runner.detail) << ".\n\n"
       << (entry.test.empty() ? "" : block("mlir", entry.test));
  os << "## Related issues\n\n";
  if (!finding.mark.url.empty())
    os << "- " << code(finding.mark.url) << "\n";
  for (const Finding *other : related.take_front(kMaxRelated))
    if (other->id != finding.id)
      os << "- Likely the same cause: "
         << literal(withoutLocalPaths(other->fault.title))
         << describePlace(other->fault.blame) << " (" << other->id
         << ", by the rule " << literal(llvm::join(other->rank.groupedBy, ", "))
         << ")\n";
  if (related.size() > kMaxRelated)
    os << "- And " << related.size() - kMaxRelated << " more of that group\n";
  if (finding.mark.url.empty())
    os << "- The tracker has not been searched; look for "
       << code(searchTermOf(finding)) << " before filing.\n";
  return text;
}

} // namespace mlirfuzz
