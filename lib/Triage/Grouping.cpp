// Each rule has a test of what it joins and of what it keeps apart, in
// unittests/GroupingTest.cpp.

#include "mlirfuzz/Triage/Grouping.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Frame.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Owners.h"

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

/// Keys that join `finding` to the one with the id `other`, unless that is
/// empty.
static Keys idAnd(const Finding &finding, const std::string &other) {
  return other.empty() ? Keys{finding.id} : Keys{finding.id, other};
}

static bool is(const Finding &finding, Kind kind) {
  return finding.fault.failure.kind == kind;
}

/// Overflow is a matter apart from a bad value on the same line.
static bool isArithmetic(const Finding &finding) {
  return is(finding, Kind::UndefinedBehavior);
}

static bool hasBadAccess(const Finding &finding) {
  const Failure &failure = finding.fault.failure;
  return failure.symptom == Symptom::BadPointer ||
         failure.symptom == Symptom::BadCast || isBadAccess(failure.message);
}

/// The oddest thing that the fault needs. Which of the usual number types it
/// needs says too little to count.
static StringRef triggerOf(const Finding &finding) {
  const OddityInfo *oddest = finding.reduced.oddest();
  return oddest && oddest->id < Oddity::Index ? oddest->name : "";
}

/// The pass that was running, or else the stage.
static std::string stepOf(const Finding &finding) {
  const Activity &activity = finding.fault.activity;
  return activity.pass.empty()
             ? activity.stageName().str() + finding.reduced.pipeline.str()
             : activity.pass;
}

/// What siblings have in common: an assertion's words, or else the failure
/// without the names of variables.
static std::string siblingFailure(const Finding &finding) {
  static const llvm::Regex receiver("[A-Za-z_]+(\\.|->)");
  StringRef key = finding.fault.blame.failureKey,
            words = key.split("&& \"").second;
  return words.empty() ? replaceMatches(key, receiver, "") : words.str();
}

/// The ops that the reduced case is about.
static Keys neededOps(const Finding &finding) {
  Keys ops = finding.reduced.opNames;
  llvm::erase_if(ops, isScaffolding);
  return ops;
}

/// A reader puts an id from its input into a DenseMap, which asserts on
/// 0xffffffff. One check of ids mends all its maps.
static Keys reservedKey(const Finding &finding) {
  const Fault &fault = finding.fault;
  if (fault.activity.stage != Stage::Parse || fault.blame.file.empty() ||
      fault.failure.symptom != Symptom::ReservedKey)
    return {};
  // A reader's generated code lies in another folder, and old findings have no
  // library.
  Keys keys = {llvm::sys::path::parent_path(fault.blame.file).str()};
  if (!fault.blame.library.empty())
    keys.push_back(fault.blame.library);
  return keys;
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

/// Some flaws of an input break all the code that meets them, and are dealt
/// with in one place: the driver, or the start of the pass.
static Keys sameFlaw(const Finding &finding) {
  const OddityInfo *oddest = finding.reduced.oddest();
  // An absurd size can make any flaw, by an overflow of its own.
  if (!oddest || llvm::is_contained(finding.reduced.oddities,
                                    infoOf(Oddity::AbsurdSize).name))
    return {};
  switch (oddest->id) {
  case Oddity::UnreachableBlock:
    // The driver of all conversions leaves such blocks as they are.
    return keyIf(true, oddest->name,
                 is(finding, Kind::InvalidOutput)
                     ? finding.fault.activity.stageName().str()
                     : stepOf(finding));
  case Oddity::MisnestedPass:
  case Oddity::ContradictoryShapes:
  case Oddity::HiddenBody:
    return keyIf(true, oddest->name, stepOf(finding));
  case Oddity::OutsideFunction:
    return keyIf(finding.fault.activity.stage == Stage::Translate, oddest->name,
                 stepOf(finding));
  case Oddity::EmptyRegion:
    // The verifiers of the dialect let it through.
    return keyIf(finding.fault.activity.hadValidInput() &&
                     !finding.fault.activity.op.empty(),
                 oddest->name, finding.fault.activity.op);
  case Oddity::Resource:
    return keyIf(true, oddest->name, finding.dialect);
  default:
    return {};
  }
}

/// A translation gives no value for an op, and each of its users crashes.
static Keys brokenProducer(const Finding &finding) {
  return keyIf(!finding.reduced.brokenProducer.empty(),
               finding.reduced.brokenProducer);
}

/// The case is another finding once a flag that hides its mistake is gone.
static Keys withoutUnregistered(const Finding &finding) {
  return idAnd(finding, finding.reduced.idWithoutUnregistered);
}

/// Many passes fold on the side, and then fail as the canonicalizer does.
static Keys likeCanonicalize(const Finding &finding) {
  return idAnd(finding, finding.reduced.idUnderCanonicalize);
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

/// A bad pointer or index fails in several ways on one line and the next. The
/// words of a fatal error vary with the input.
static Keys sameLine(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  return hasBadAccess(finding) || is(finding, Kind::FatalError)
             ? linesFrom(blame, 1, blame.function + triggerOf(finding).str())
             : Keys();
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
               blame.function, blame.file, triggerOf(finding));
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

/// Without lines, or if only the driver notices, so is the pattern.
static Keys samePattern(const Finding &finding) {
  const Fault &fault = finding.fault;
  StringRef pattern = fault.activity.pattern;
  return keyIf(!isNamelessPattern(pattern) &&
                   (!fault.blame.line || fault.blame.sort == Culprit::Pattern),
               pattern, fault.blame.failureKey);
}

/// The code of one library fails alike on the same unusual input. An overflow
/// has its own arithmetic to mend.
static Keys sameTrigger(const Finding &finding) {
  const Fault &fault = finding.fault;
  StringRef trigger = triggerOf(finding);
  return keyIf(!trigger.empty() &&
                   (fault.blame.sort == Culprit::Function ||
                    fault.blame.sort == Culprit::Folder) &&
                   !fault.isWrongCode() && !fault.blame.library.empty() &&
                   !isArithmetic(finding) &&
                   !(trigger == infoOf(Oddity::GenericOnly).name &&
                     hasBadAccess(finding)),
               fault.blame.library, nameOf(fault.activity.stage), trigger,
               siblingFailure(finding));
}

/// One method of several ops breaks the same demand, as do the functions that
/// one generator has written.
static Keys siblings(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  auto [owner, method] = StringRef(blame.function).rsplit("::");
  bool isGenerated = StringRef(blame.file).ends_with(".inc") &&
                     finding.fault.activity.stage == Stage::Parse;
  bool isOfOp = !finding.fault.activity.op.empty() && owner.ends_with("Op");
  return keyIf(
      blame.sort == Culprit::Function &&
          (is(finding, Kind::Assertion) || is(finding, Kind::Signal)) &&
          !hasBadAccess(finding) && (isGenerated || isOfOp),
      isGenerated ? blame.file : owner.rsplit("::").first.str() + method.str(),
      siblingFailure(finding));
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
               fault.activity.pass,
               finding.hasIllegalType() ? "type|" + triggerOf(finding).str()
                                        : fault.blame.failureKey);
}

/// Several passes share the pattern that turns an op into an invalid one.
static Keys sameOpAndRule(const Finding &finding) {
  const Fault &fault = finding.fault;
  Keys keys, ops = neededOps(finding);
  if (ops.empty() && finding.reduced.isDone)
    ops = {""};
  if (is(finding, Kind::InvalidOutput) &&
      fault.activity.stage == Stage::VerifyOutput)
    for (const std::string &op : ops)
      keys.push_back(
          llvm::join_items("|", op, fault.activity.op, fault.blame.failureKey));
  return keys;
}

/// One pass fails on the same ops. Which rule the verifier checks first is
/// chance, and so is where code without assertions crashes.
static Keys samePassAndOps(const Finding &finding) {
  Keys ops = neededOps(finding);
  const Fault &fault = finding.fault;
  bool isChance = is(finding, Kind::InvalidOutput) ||
                  (is(finding, Kind::Signal) && !fault.blame.line &&
                   fault.activity.stage == Stage::Pass);
  return keyIf(isChance && !ops.empty(), fault.failure.name, stepOf(finding),
               llvm::join(ops, ","), triggerOf(finding));
}

/// Syntax that all ops share cannot be read back.
static Keys sharedSyntax(const Finding &finding) {
  const Fault &fault = finding.fault;
  return keyIf(fault.failure.symptom == Symptom::SharedSyntax,
               fault.activity.form, fault.blame.failureKey);
}

/// One pattern, fold or pass makes wrong code, of whichever form. Or one
/// rewrite applies without end, in whichever pass.
static Keys sameRewrite(const Finding &finding) {
  const Fault &fault = finding.fault;
  bool isEndless =
      fault.failure.isExhaustion() && (fault.blame.sort == Culprit::Pattern ||
                                       fault.blame.sort == Culprit::Folder);
  return keyIf(fault.isWrongCode() || isEndless, fault.blame.culprit,
               isEndless ? "endless" : "");
}

static Keys gainedInstrumentation(const Finding &finding) {
  return idAnd(finding, finding.formerId);
}

ArrayRef<GroupingRule> groupingRules() {
  static constexpr GroupingRule rules[] = {
      {"gained-instrumentation", gainedInstrumentation},
      {"reserved-key", reservedKey, /*isFinal=*/true},
      {"unchecked-size", uncheckedSize, /*isFinal=*/true},
      {"definition-mismatch", definitionMismatch, /*isFinal=*/true},
      {"same-flaw", sameFlaw, /*isFinal=*/true},
      {"broken-producer", brokenProducer, /*isFinal=*/true},
      {"like-canonicalize", likeCanonicalize},
      {"without-unregistered", withoutUnregistered},
      {"same-rewrite", sameRewrite, /*isFinal=*/true},
      {"broken-utility", brokenUtility},
      {"verifier-call", verifierCall},
      {"same-line", sameLine},
      {"nearby-lines", nearbyLines},
      {"called-too-early", calledTooEarly},
      {"same-op-and-assertion", sameOpAndAssertion},
      {"same-function", sameFunction},
      {"same-pattern", samePattern},
      {"same-trigger", sameTrigger},
      {"siblings", siblings},
      {"generated-line", generatedLine},
      {"driver-on-same-ops", driverOnSameOps},
      {"gives-up-after-fold", givesUpAfterFold},
      {"same-pass-and-rule", samePassAndRule},
      {"same-op-and-rule", sameOpAndRule},
      {"same-pass-and-ops", samePassAndOps},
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
