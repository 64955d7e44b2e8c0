// Joins signatures that very likely share one fix.

#include "mlirfuzz/Triage/Finding.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

/// One failure at lines of one function that are this close has one cause.
static constexpr int64_t kNearLines = 25;

/// The blamed line's source, from the excerpt.
static StringRef blamedSource(const Finding &finding) {
  return StringRef(finding.excerpt)
      .split("\n>")
      .second.split('|')
      .second.split('\n')
      .first.trim();
}

/// Whether the culprit is the blamed function, and not what a driver was
/// running.
static bool blamesItsFunction(const Finding &finding) {
  return finding.culprit == shortName(finding.function);
}

/// A cause that lies outside the blamed function, whose line then says nothing
/// about the fix. Empty if there is none.
static std::string outsideCauseOf(const Finding &finding) {
  // A reader takes any number for a key, also those that hash tables reserve.
  if (finding.stage == "parse" && !finding.file.empty() &&
      StringRef(finding.failure).contains("EmptyKey"))
    return ("key|" + llvm::sys::path::parent_path(finding.file)).str();
  // A utility allocates as much as it is asked for.
  if (!finding.utilitySite.empty() &&
      llvm::is_contained({"out-of-memory", "fatal-error"}, finding.kind))
    return "size|" + finding.utilitySite;
  // No code expects an op that differs from its definition.
  return finding.contradiction;
}

/// Findings that have one of these in common belong together.
static std::vector<std::string> causesOf(const Finding &finding) {
  if (std::string outside = outsideCauseOf(finding); !outside.empty())
    return {outside};
  std::vector<std::string> causes = {finding.id};
  auto add = [&](bool holds, const auto &...parts) {
    if (holds)
      causes.push_back(llvm::join_items("|", parts...));
  };
  add(!finding.idUnderCanonicalize.empty(), finding.idUnderCanonicalize);
  // A utility is broken for all its callers.
  add(!finding.utilitySite.empty(), "utility", finding.utilitySite);
  // One call in a verifier comes before the check that it needs.
  bool isArithmetic = finding.kind == "undefined-behavior";
  add(!finding.entrySite.empty() && !isArithmetic, "entry", finding.entrySite);

  bool isDirect = blamesItsFunction(finding);
  std::string place = finding.function + ":" + std::to_string(finding.line);
  // A bad value fails in several ways on one line and the next; arithmetic is a
  // matter apart.
  add(isDirect && finding.line && !isArithmetic, "line", place);
  add(isDirect && finding.line && !isArithmetic, "line",
      finding.function + ":" + std::to_string(finding.line + 1));
  // Verifiers call a function before they have checked what it relies on.
  add(isDirect && finding.stage == "verify" && !isArithmetic &&
          !isVerifier(finding.function),
      "premature", finding.function, finding.file);
  // The verifier lets an op through that breaks one assumption in several
  // places.
  add(finding.kind == "assertion" && finding.stage == "pass" && isDirect &&
          !finding.op.empty() &&
          !StringRef(finding.failure).starts_with("cast to"),
      "op", finding.op, finding.failure);
  // Without lines, the function is all there is to go by.
  add(isDirect && !finding.line, "function", finding.function, finding.failure);
  // TableGen has put the same text into the code of several ops.
  add(StringRef(finding.file).ends_with(".inc") &&
          blamedSource(finding).size() > 60,
      "generated", blamedSource(finding), finding.failure);
  // A driver fails on the same ops, whichever pass has started it.
  add(!finding.function.empty() && finding.culprit == "-" + finding.pass &&
          finding.finished,
      "driver", place, finding.failure,
      llvm::join(finding.reducedOpNames, ","));
  // The driver of one pass gives up after a fold, of whichever op.
  add(finding.kind == "fatal-error" &&
          StringRef(finding.culprit).starts_with("the folder of "),
      "fold", finding.pass, place, finding.failure);
  // One pass breaks one rule, for the ops of whichever dialect.
  add(finding.kind == "invalid-output" && finding.pass != "canonicalize",
      "output", finding.pass, finding.failure);
  // Syntax that all ops share cannot be read back.
  add(finding.kind == "round-trip" &&
          !StringRef(finding.message).contains(finding.op) &&
          !StringRef(finding.message).ends_with("differs"),
      "syntax", finding.pass, finding.failure);
  return causes;
}

std::vector<size_t> groupByCause(ArrayRef<Finding> findings) {
  llvm::IntEqClasses classes(findings.size());
  llvm::StringMap<size_t> firstWith;
  llvm::StringMap<std::multimap<int64_t, size_t>> linesOfFailure;
  for (auto [index, finding] : llvm::enumerate(findings)) {
    for (const std::string &cause : causesOf(finding))
      classes.join(index, firstWith.try_emplace(cause, index).first->second);
    if (finding.line && outsideCauseOf(finding).empty() &&
        blamesItsFunction(finding))
      linesOfFailure[finding.function + finding.file + finding.failure].emplace(
          finding.line, index);
  }
  for (const auto &entry : linesOfFailure)
    for (auto [one, next] :
         llvm::zip(entry.second, llvm::drop_begin(entry.second)))
      if (next.first - one.first <= kNearLines)
        classes.join(one.second, next.second);
  std::vector<size_t> groups(findings.size());
  for (auto [index, group] : llvm::enumerate(groups))
    group = classes.findLeader(index);
  return groups;
}

} // namespace mlirfuzz
