// Each rule has a test of what it joins and of what it keeps apart, in
// unittests/GroupingTest.cpp.

#include "mlirfuzz/Triage/Grouping.h"

#include "mlirfuzz/Symbols/Frame.h"
#include "mlirfuzz/Symbols/Source.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

using Keys = std::vector<std::string>;

template <typename... Parts>
static Keys keyIf(bool holds, const Parts &...parts) {
  return holds ? Keys{llvm::join_items("|", parts...)} : Keys();
}

/// Keys that two findings share if their lines are at most `distance` apart.
static Keys linesFrom(const Blame &blame, int64_t distance,
                      const std::string &scope) {
  Keys keys;
  if (blame.line && blame.sort == Culprit::Function)
    for (int64_t line = blame.line; line <= blame.line + distance; ++line)
      keys.push_back(scope + ":" + std::to_string(line));
  return keys;
}

static bool is(const Finding &finding, Kind kind) {
  return finding.fault.failure.kind == kind;
}

/// Overflow is a matter apart from a bad value on the same line.
static bool isArithmetic(const Finding &finding) {
  return is(finding, Kind::UndefinedBehavior);
}

/// A reader puts an id from its input into a DenseMap, which asserts on
/// 0xffffffff. One check of ids mends all its maps.
static Keys reservedKey(const Finding &finding) {
  const Fault &fault = finding.fault;
  return keyIf(fault.activity.stage == Stage::Parse &&
                   !fault.blame.file.empty() &&
                   fault.failure.symptom == Symptom::ReservedKey,
               llvm::sys::path::parent_path(fault.blame.file));
}

/// A utility allocates as much as it is asked for.
static Keys uncheckedSize(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(!blame.utilitySite.empty() && (is(finding, Kind::OutOfMemory) ||
                                              is(finding, Kind::FatalError)),
               blame.utilitySite);
}

/// No code expects an op that differs from its definition.
static Keys definitionMismatch(const Finding &finding) {
  const std::string &mismatch = finding.reduced.definitionMismatch;
  return keyIf(!mismatch.empty(), mismatch);
}

/// Many passes fold on the side, and then fail as the canonicalizer does.
static Keys likeCanonicalize(const Finding &finding) {
  Keys keys = {finding.id};
  if (!finding.reduced.idUnderCanonicalize.empty())
    keys.push_back(finding.reduced.idUnderCanonicalize);
  return keys;
}

/// A utility is broken for all its callers.
static Keys brokenUtility(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(!blame.utilitySite.empty(), blame.utilitySite);
}

/// One call in a verifier comes before the check that it needs.
static Keys verifierCall(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(!blame.entrySite.empty() && !isArithmetic(finding),
               blame.entrySite);
}

/// A bad value fails in several ways on one line and the next.
static Keys sameLine(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return isArithmetic(finding) ? Keys() : linesFrom(blame, 1, blame.function);
}

/// One failure at lines of one function that are close has one cause.
static Keys nearbyLines(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return linesFrom(blame, 25, blame.function + blame.file + blame.failureKey);
}

/// Verifiers call a function before they have checked what it relies on.
static Keys calledTooEarly(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(blame.sort == Culprit::Function &&
                   finding.fault.activity.stage == Stage::Verify &&
                   !isArithmetic(finding) && !isVerifier(blame.function),
               blame.function, blame.file);
}

/// The verifier lets an op through that breaks one assertion in several places.
static Keys sameOpAndAssertion(const Finding &finding) {
  const Fault &fault = finding.fault;
  return keyIf(
      is(finding, Kind::Assertion) && fault.activity.stage == Stage::Pass &&
          fault.blame.sort == Culprit::Function && !fault.activity.op.empty() &&
          fault.failure.symptom != Symptom::BadCast,
      fault.activity.op, fault.blame.failureKey);
}

/// Without lines, the function is all there is to go by.
static Keys sameFunction(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(blame.sort == Culprit::Function && !blame.line, blame.function,
               blame.failureKey);
}

/// TableGen has put the same text into the code of several ops. A short line
/// could be alike by chance.
static Keys generatedLine(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  StringRef source = markedLineOf(finding.excerpt);
  return keyIf(StringRef(blame.file).ends_with(".inc") && source.size() > 60,
               source, blame.failureKey);
}

/// A driver fails on the same ops, whichever pass has started it.
static Keys driverOnSameOps(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(!blame.function.empty() && blame.sort == Culprit::Pass &&
                   finding.reduced.isDone,
               blame.function, std::to_string(blame.line), blame.failureKey,
               llvm::join(finding.reduced.opNames, ","));
}

/// The driver of one pass gives up after a fold, of whichever op.
static Keys givesUpAfterFold(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return keyIf(is(finding, Kind::FatalError) && blame.sort == Culprit::Folder,
               finding.fault.activity.pass, blame.function,
               std::to_string(blame.line), blame.failureKey);
}

/// One pass breaks one rule of the verifier, for the ops of whichever dialect.
/// The canonicalizer is many patterns of many owners.
static Keys samePassAndRule(const Finding &finding) {
  const Fault &fault = finding.fault;
  return keyIf(is(finding, Kind::InvalidOutput) &&
                   fault.activity.pass != "canonicalize",
               fault.activity.pass, fault.blame.failureKey);
}

/// Syntax that all ops share cannot be read back.
static Keys sharedSyntax(const Finding &finding) {
  const Fault &fault = finding.fault;
  return keyIf(fault.failure.symptom == Symptom::SharedSyntax,
               fault.activity.form, fault.blame.failureKey);
}

/// One pattern, fold or pass makes wrong code, of whichever form.
static Keys sameRewrite(const Finding &finding) {
  return keyIf(finding.fault.isWrongCode(), finding.fault.blame.culprit);
}

static Keys gainedInstrumentation(const Finding &finding) {
  return finding.formerId.empty() ? Keys{finding.id}
                                  : Keys{finding.id, finding.formerId};
}

ArrayRef<GroupingRule> groupingRules() {
  static constexpr GroupingRule rules[] = {
      {"gained-instrumentation", gainedInstrumentation},
      {"reserved-key", reservedKey, /*isFinal=*/true},
      {"unchecked-size", uncheckedSize, /*isFinal=*/true},
      {"definition-mismatch", definitionMismatch, /*isFinal=*/true},
      {"like-canonicalize", likeCanonicalize},
      {"same-rewrite", sameRewrite, /*isFinal=*/true},
      {"broken-utility", brokenUtility},
      {"verifier-call", verifierCall},
      {"same-line", sameLine},
      {"nearby-lines", nearbyLines},
      {"called-too-early", calledTooEarly},
      {"same-op-and-assertion", sameOpAndAssertion},
      {"same-function", sameFunction},
      {"generated-line", generatedLine},
      {"driver-on-same-ops", driverOnSameOps},
      {"gives-up-after-fold", givesUpAfterFold},
      {"same-pass-and-rule", samePassAndRule},
      {"shared-syntax", sharedSyntax}};
  return rules;
}

std::vector<Membership> groupByCause(ArrayRef<Finding> findings) {
  llvm::IntEqClasses classes(findings.size());
  std::vector<Membership> members(findings.size());
  std::vector<bool> isSettled(findings.size());
  for (const GroupingRule &rule : groupingRules()) {
    llvm::StringMap<size_t> firstWith;
    for (auto [index, finding] : llvm::enumerate(findings))
      for (const std::string &key :
           isSettled[index] ? Keys() : rule.keysOf(finding)) {
        isSettled[index] = rule.isFinal;
        size_t first = firstWith.try_emplace(key, index).first->second;
        if (first == index)
          continue;
        classes.join(first, index);
        for (size_t member : {first, index})
          if (!llvm::is_contained(members[member].rules, rule.name))
            members[member].rules.push_back(rule.name.str());
      }
  }
  for (auto [index, member] : llvm::enumerate(members))
    member.group = classes.findLeader(index);
  return members;
}

} // namespace mlirfuzz
