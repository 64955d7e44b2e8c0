// For each rule: two findings that it alone joins, and a change to the second
// after which they stay apart.

#include "mlirfuzz/Triage/Grouping.h"

#include "gmock/gmock.h"

using namespace mlirfuzz;

namespace {
using Edit = void (*)(Finding &);
struct Example {
  const char *rule;
  /// Applied to both findings, which are otherwise unrelated.
  Edit join;
  std::vector<Edit> separate;
};
class EachRule : public testing::TestWithParam<GroupingRule> {};
} // namespace

/// An assertion in a pass that has nothing in common with another number's.
static Finding unrelated(int number) {
  std::string name = std::to_string(number);
  Finding finding;
  finding.id = name;
  finding.hits = number;
  finding.fault = {{Kind::Assertion, name, name},
                   {Stage::Pass, "pass" + name, "", "op" + name},
                   {Culprit::Function, "f" + name, "f" + name,
                    "lib/" + name + "/File.cpp", 100 * number, "", "", name}};
  return finding;
}

static void place(Finding &finding, int64_t line) {
  Blame &blame = finding.fault.blame;
  std::tie(blame.function, blame.file, blame.line) =
      std::tuple("f", "lib/File.cpp", line);
}

static void otherFailure(Finding &f) { f.fault.blame.failureKey = "other"; }
static void otherFunction(Finding &f) { f.fault.blame.function = "other"; }
static void otherPass(Finding &f) { f.fault.activity.pass = "other"; }
static void otherUtility(Finding &f) { f.fault.blame.utilitySite = "other"; }
static void asArithmetic(Finding &f) {
  f.fault.failure.kind = Kind::UndefinedBehavior;
}
static void asIndirect(Finding &f) { f.fault.blame.sort = Culprit::Pattern; }
static void noSymptom(Finding &f) { f.fault.failure.symptom = Symptom::None; }
static void inPass(Finding &f) { f.fault.activity.stage = Stage::Pass; }
static void nextLine(Finding &f) { ++f.fault.blame.line; }

static void noOddity(Finding &f) { f.reduced.oddities.clear(); }
static void asUnranked(Finding &f) { f.reduced.oddities = {"unranked"}; }
static void otherOps(Finding &f) { f.reduced.opNames = {"a.y", "func.func"}; }
static void asInvalidOutput(Finding &f) {
  f.fault.failure.kind = Kind::InvalidOutput;
  f.fault.activity.stage = Stage::VerifyOutput;
  f.reduced.opNames = {"a.x", "func.func"};
}

static const Example kExamples[] = {
    {"reserved-key",
     [](Finding &f) {
       f.fault.activity.stage = Stage::Parse;
       f.fault.failure.symptom = Symptom::ReservedKey;
       f.fault.blame.file = "lib/Reader/" + f.id + ".cpp";
     },
     {inPass, noSymptom,
      [](Finding &f) { f.fault.blame.file = "lib/B/2.cpp"; }}},
    {"gained-instrumentation",
     [](Finding &f) { f.formerId = f.id == "2" ? "1" : ""; },
     {[](Finding &f) { f.formerId = "3"; }}},
    {"unchecked-size",
     [](Finding &f) {
       f.fault.failure.kind = Kind::OutOfMemory;
       f.fault.blame.utilitySite = "allocate";
     },
     {otherUtility, asArithmetic}},
    {"definition-mismatch",
     [](Finding &f) { f.reduced.definitionMismatch = "operand count"; },
     {[](Finding &f) { f.reduced.definitionMismatch = "missing default"; }}},
    {"like-canonicalize",
     [](Finding &f) { f.reduced.idUnderCanonicalize = f.id == "2" ? "1" : ""; },
     {[](Finding &f) { f.reduced.idUnderCanonicalize = "3"; }}},
    {"broken-utility",
     [](Finding &f) { f.fault.blame.utilitySite = "Utils.cpp:7"; },
     {otherUtility,
      // An earlier rule has settled this one.
      [](Finding &f) { f.reduced.definitionMismatch = "operand count"; }}},
    {"verifier-call",
     [](Finding &f) { f.fault.blame.entrySite = "Ops.cpp:7"; },
     {asArithmetic, [](Finding &f) { f.fault.blame.entrySite = "Ops.cpp:8"; }}},
    {"same-flaw",
     [](Finding &f) {
       f.reduced.oddities = {"contradictory-shapes"};
       f.fault.activity.pass = "same";
     },
     {otherPass, noOddity, asUnranked}},
    {"broken-producer",
     [](Finding &f) { f.reduced.brokenProducer = "a.x"; },
     {[](Finding &f) { f.reduced.brokenProducer = "a.y"; }}},
    {"without-unregistered",
     [](Finding &f) {
       f.reduced.idWithoutUnregistered = f.id == "2" ? "1" : "";
     },
     {[](Finding &f) { f.reduced.idWithoutUnregistered = "3"; }}},
    {"same-line",
     [](Finding &f) {
       place(f, f.hits);
       f.fault.failure.symptom = Symptom::BadPointer;
     },
     {nextLine, noSymptom, asIndirect, otherFunction, asUnranked}},
    {"same-pattern",
     [](Finding &f) {
       asIndirect(f);
       f.fault.activity.pattern = f.fault.blame.failureKey = "same";
     },
     {otherFailure, [](Finding &f) { f.fault.activity.pattern = "other"; },
      [](Finding &f) { f.fault.blame.sort = Culprit::Function; }}},
    {"same-trigger",
     [](Finding &f) {
       asUnranked(f);
       f.fault.blame.library = "same";
       f.fault.blame.failureKey = std::string(f.hits, 'x') + ".hasRank()";
     },
     {otherFailure, noOddity, asArithmetic,
      [](Finding &f) { f.reduced.oddities = {"zero-size"}; },
      [](Finding &f) { f.fault.blame.library = "other"; }}},
    {"siblings",
     [](Finding &f) {
       f.fault.blame.function = "a::X" + f.id + "Op::fold";
       f.fault.blame.failureKey = "size == " + f.id + " && \"same\"";
     },
     {otherFailure, [](Finding &f) { f.fault.blame.function = "b::XOp::fold"; },
      [](Finding &f) { f.fault.blame.function = "a::XOp::verify"; },
      [](Finding &f) { f.fault.failure.message = "Invalid index!"; }}},
    {"same-op-and-rule",
     [](Finding &f) {
       asInvalidOutput(f);
       f.fault.activity.op = f.fault.blame.failureKey = "same";
     },
     {otherFailure, otherOps,
      [](Finding &f) { f.fault.activity.op = "other"; }}},
    {"same-pass-and-ops",
     [](Finding &f) {
       asInvalidOutput(f);
       f.fault.activity.pass = "same";
     },
     {otherPass, otherOps, asUnranked}},
    {"nearby-lines",
     [](Finding &f) {
       place(f, 25 * f.hits);
       f.fault.blame.failureKey = "same";
     },
     {nextLine, otherFailure, otherFunction, asIndirect}},
    {"called-too-early",
     [](Finding &f) {
       place(f, 100 * f.hits);
       f.fault.activity.stage = Stage::Verify;
     },
     {inPass, asArithmetic, otherFunction, asUnranked}},
    {"same-op-and-assertion",
     [](Finding &f) {
       f.fault.activity.op = f.fault.blame.failureKey = "same";
     },
     {otherFailure, [](Finding &f) { f.fault.activity.op = "other"; },
      [](Finding &f) { f.fault.failure.symptom = Symptom::BadCast; }}},
    {"same-function",
     [](Finding &f) {
       place(f, 0);
       f.fault.blame.failureKey = "same";
     },
     {otherFailure, otherFunction, asIndirect, nextLine}},
    {"generated-line",
     [](Finding &f) {
       f.fault.blame.file = f.id + ".cpp.inc";
       f.fault.blame.failureKey = "same";
       f.excerpt = "     1 | a\n>    2 | " + std::string(61, 'x') + "\n";
     },
     {otherFailure, [](Finding &f) { f.fault.blame.file = "2.cpp"; }}},
    {"driver-on-same-ops",
     [](Finding &f) {
       place(f, 7);
       f.fault.blame.sort = Culprit::Pass;
       f.fault.blame.failureKey = "same";
       f.reduced.isDone = true;
       f.reduced.opNames = {"a.x"};
     },
     {otherFailure, nextLine, [](Finding &f) { f.reduced.opNames = {"a.y"}; }}},
    {"gives-up-after-fold",
     [](Finding &f) {
       place(f, 7);
       f.fault.failure.kind = Kind::FatalError;
       f.fault.blame.sort = Culprit::Folder;
       f.fault.activity.pass = f.fault.blame.failureKey = "same";
     },
     {otherPass, otherFailure,
      [](Finding &f) { f.fault.failure.kind = Kind::Assertion; }}},
    {"same-rewrite",
     [](Finding &f) {
       f.fault.failure.kind = Kind::WrongCode;
       f.fault.blame.culprit = "Pattern";
     },
     {asArithmetic, [](Finding &f) { f.fault.blame.culprit = "Other"; }}},
    {"same-pass-and-rule",
     [](Finding &f) {
       f.fault.failure.kind = Kind::InvalidOutput;
       f.fault.activity.pass = f.fault.blame.failureKey = "same";
     },
     {otherPass, otherFailure}},
    {"shared-syntax",
     [](Finding &f) {
       f.fault.failure.symptom = Symptom::SharedSyntax;
       f.fault.activity.form = f.fault.blame.failureKey = "same";
     },
     {noSymptom, otherFailure,
      [](Finding &f) { f.fault.activity.form = "other"; }}}};

TEST_P(EachRule, JoinsAndKeepsApart) {
  const Example *example = llvm::find_if(
      kExamples, [](const Example &e) { return e.rule == GetParam().name; });
  ASSERT_NE(example, std::end(kExamples)) << "this rule has no example";
  std::vector<Finding> pair = {unrelated(1), unrelated(2)};
  ASSERT_EQ(groupByCause(pair)[1].group, 1U);
  for (Finding &finding : pair)
    example->join(finding);
  EXPECT_EQ(groupByCause(pair)[1].group, 0U);
  for (const Membership &member : groupByCause(pair))
    EXPECT_THAT(member.rules, testing::ElementsAre(example->rule));
  for (auto [index, separate] : llvm::enumerate(example->separate)) {
    Finding other = pair[1];
    separate(other);
    EXPECT_EQ(groupByCause({pair[0], other})[1].group, 1U)
        << "change " << index;
  }
}

INSTANTIATE_TEST_SUITE_P(Grouping, EachRule,
                         testing::ValuesIn(groupingRules().begin(),
                                           groupingRules().end()),
                         [](const auto &info) {
                           std::string name = info.param.name.str();
                           llvm::replace(name, '-', '_');
                           return name;
                         });
