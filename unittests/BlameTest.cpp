#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Triage/Finding.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::HasSubstr;

/// The fault of an assertion with `frames`, each `NAME FILE:LINE`.
static Fault assertionIn(ArrayRef<StringRef> frames,
                         StringRef probe = "mlirfuzz: stage pass\n",
                         StringRef condition = "isa<To>(Val)") {
  static Symbolizer symbolizer;
  std::string log =
      ("x: f.h:1: Assertion `" + condition +
       "' failed.\n\nmlirfuzz: cause signal\nmlirfuzz: signal 6\n" + probe)
          .str();
  for (StringRef frame : frames)
    log += ("    #1 0x1234 in " + frame + "\n").str();
  return readCrashLog(log, symbolizer);
}

static constexpr StringRef kCast = "auto llvm::cast<mlir::IntegerAttr, X>(X "
                                   "const&) include/llvm/Support/Casting.h:5";
static constexpr StringRef kDriver =
    "(anonymous namespace)::GreedyPatternRewriteDriver::processWorklist() "
    "mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:9";

TEST(Frame, NamesLoseWhatVaries) {
  EXPECT_EQ(
      bareName(
          "llvm::LogicalResult a::B<c<d>, void (*)(int)>::f<int>(x&, y) const"),
      "a::B::f");
  EXPECT_EQ(
      bareName("(anonymous namespace)::P::run()::$_0::operator()(int) const"),
      "P::run");
  EXPECT_EQ(bareName("mlir::AffineExpr::operator%(unsigned long) const"),
            "mlir::AffineExpr::operator%");
  EXPECT_EQ(bareName("_ZZN12_GLOBAL__N_13Foo3barEvENK3$_0clIiEEDaT_"),
            "Foo::bar");
  EXPECT_EQ(
      Frame::make("void llvm::function_ref<void (int)>::callback_fn<a::f(b<c, "
                  "d>)::'lambda'(int)>(long)",
                  "", 0, 0)
          .function,
      "a::f");
}

TEST(Blame, SkipsCastsAndBuildersAndIgnoresCallers) {
  StringRef fold =
      "mlir::a::XOp::fold(A) /some/where/mlir/lib/Dialect/A/Ops.cpp:20:3";
  Fault fault = assertionIn(
      {kCast, "mlir::OpBuilder::create(S) mlir/lib/IR/Builders.cpp:4", fold,
       kDriver});
  EXPECT_EQ(fault.title,
            "a::XOp::fold fails a cast<IntegerAttr> in OpBuilder::create");
  EXPECT_EQ(fault.blamed.location(), "mlir/lib/Dialect/A/Ops.cpp:20");
  EXPECT_EQ(fault.id(),
            assertionIn({kCast, fold, "other() mlir/lib/Transforms/SCCP.cpp:1"})
                .id());
  EXPECT_NE(fault.id(),
            assertionIn(
                {kCast, "mlir::a::YOp::fold(A) mlir/lib/Dialect/A/Ops.cpp:90"})
                .id());
}

TEST(Blame, NamesTheFolderWhenOnlyTheDriverIsLeft) {
  auto afterFolding = [](StringRef op) {
    return assertionIn(
        {"checkFoldResultTypes(O*) mlir/lib/IR/Operation.cpp:6", kDriver},
        ("mlirfuzz: stage pass\nmlirfuzz: folded " + op + "\n").str(),
        "false && \"incorrect fold result type\"");
  };
  EXPECT_EQ(afterFolding("a.x").title,
            "the folder of a.x asserts: incorrect fold result type");
  EXPECT_NE(afterFolding("a.x").id(), afterFolding("a.y").id());
}

/// Ids are stored by users, so this value must never change.
TEST(Blame, IdsAreStable) {
  Fault fault = assertionIn(
      {kCast, "mlir::a::XOp::fold(A) mlir/lib/Dialect/A/Ops.cpp:20"});
  EXPECT_EQ(fault.signature,
            "assertion|isa<To>(Val)|mlir::a::XOp::fold|valid||");
  EXPECT_EQ(fault.id(), "5415831aa088");
}

static Finding findingOf(ArrayRef<StringRef> frames,
                         StringRef probe = "mlirfuzz: stage pass\n") {
  return Finding::from(assertionIn(frames, probe), {});
}

TEST(Grouping, JoinsCallersOfABrokenUtilityButNotAllCasts) {
  StringRef utility = "mlir::count(V) mlir/lib/Dialect/Utils/Static.cpp:7";
  std::vector<size_t> groups = groupByCause(
      {findingOf({kCast, utility, "a() mlir/lib/Dialect/A/A.cpp:10"}),
       findingOf({kCast, utility, "b() mlir/lib/Dialect/B/B.cpp:10"}),
       findingOf({kCast, "c() mlir/lib/Dialect/A/A.cpp:50"}),
       findingOf({kCast, "d() mlir/lib/Dialect/A/A.cpp:90"})});
  EXPECT_THAT(groups, testing::ElementsAre(0, 0, 2, 3));
}

TEST(Grouping, JoinsTheReservedKeysOfOneReaderOnly) {
  auto reserved = [](StringRef frame, StringRef stage) {
    return Finding::from(assertionIn(frame,
                                     ("mlirfuzz: stage " + stage + "\n").str(),
                                     "!KeyInfoT::isEqual(Val, EmptyKey)"),
                         {});
  };
  EXPECT_THAT(
      groupByCause({reserved("a() mlir/lib/Target/A/Types.cpp:10", "parse"),
                    reserved("b() mlir/lib/Target/A/Ops.cpp:90", "parse"),
                    reserved("c() mlir/lib/Target/B/Ops.cpp:10", "parse"),
                    reserved("d() mlir/lib/Dialect/A/A.cpp:10", "pass"),
                    reserved("e() mlir/lib/Dialect/A/A.cpp:90", "pass")}),
      testing::ElementsAre(0, 0, 2, 3, 4));
}

TEST(Grouping, JoinsFoldsAfterWhichOnePassGivesUp) {
  auto afterFolding = [](StringRef op, StringRef pass, StringRef kind) {
    Finding finding = findingOf(
        {"checkFoldResultTypes(O*) mlir/lib/IR/Operation.cpp:6", kDriver},
        ("mlirfuzz: stage pass\nmlirfuzz: folded " + op + "\n").str());
    finding.pass = pass;
    finding.kind = kind;
    return finding;
  };
  EXPECT_THAT(groupByCause({afterFolding("a.v", "one", "fatal-error"),
                            afterFolding("a.w", "one", "fatal-error"),
                            afterFolding("a.x", "two", "fatal-error"),
                            afterFolding("a.y", "one", "assertion"),
                            afterFolding("a.z", "one", "assertion")}),
              testing::ElementsAre(0, 0, 2, 3, 4));
}

TEST(Ranking, PutsWhatMaintainersWantFirst) {
  auto make = [](StringRef id, StringRef kind, bool valid, bool stock,
                 bool test) {
    Finding finding;
    std::tie(finding.id, finding.kind, finding.validInput, finding.crashesStock,
             finding.testOnly) =
        std::tuple(id.str(), kind.str(), valid, stock, test);
    finding.stage = valid ? "pass" : "parse";
    return finding;
  };
  std::vector<Finding> findings = {
      make("a-nesting", "stack-overflow", false, true, false),
      make("b-test", "signal", true, true, true),
      make("c-invalid", "heap-use-after-free", false, true, false),
      make("d-assert", "assertion", true, false, false),
      make("e-stock", "assertion", true, true, false),
      make("f-memory", "heap-buffer-overflow", true, false, false)};
  rankFindings(findings);
  EXPECT_THAT(
      llvm::map_to_vector(findings, [](auto &finding) { return finding.id; }),
      testing::ElementsAre("f-memory", "e-stock", "d-assert", "c-invalid",
                           "b-test", "a-nesting"));
}

TEST(Markdown, KeepsInputsAsText) {
  Dossier dossier{findingOf({kCast}), "reduced.mlir", "// ```` end\n",
                  "mlir-opt", ""};
  dossier.finding.title = "<img> @someone";
  std::string text = renderMarkdown(dossier, {});
  EXPECT_THAT(text, HasSubstr("\\<img\\> \\@someone"));
  EXPECT_THAT(text, HasSubstr("`````mlir\n// ```` end\n`````"));
}
