#include "Overlay.h"

#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/CppName.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Diagnose.h"
#include "mlirfuzz/Triage/Ranking.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::HasSubstr;

/// The fault of an assertion with `frames`, each `NAME FILE:LINE`.
static Fault assertionIn(ArrayRef<StringRef> frames,
                         const Activity &activity = {Stage::Pass},
                         StringRef condition = "isa<To>(Val)") {
  static Symbolizer symbolizer;
  std::string log = ("x: f.h:1: Assertion `" + condition + "' failed.\n").str();
  for (StringRef frame : frames)
    log += ("    #1 0x1234 in " + frame + "\n").str();
  return diagnoseLog(SIGABRT, activity, log, symbolizer);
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
  EXPECT_EQ(fault.blame.location(), "mlir/lib/Dialect/A/Ops.cpp:20");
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
        {Stage::Pass, "", "", op.str(), /*folded=*/true},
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

TEST(Blame, FindsTheUtilityThatFailsByItsOwnDoing) {
  StringRef caller = "a() mlir/lib/Dialect/A/A.cpp:10";
  EXPECT_EQ(
      assertionIn(
          {kCast, "mlir::count(V) mlir/lib/Dialect/Utils/Static.cpp:7", caller})
          .blame.utilitySite,
      "mlir/lib/Dialect/Utils/Static.cpp:7");
  EXPECT_EQ(assertionIn({kCast, caller}).blame.utilitySite, "");
}

TEST(Blame, TakesNoUnknownKindForAMemoryError) {
  Symbolizer symbolizer;
  auto reported = [&](const std::string &name) {
    return diagnoseLog(SIGABRT, {Stage::Pass, "p"},
                       "SUMMARY: AddressSanitizer: " + name + " x\n",
                       symbolizer);
  };
  EXPECT_EQ(reported("double-free").title,
            "-p has a memory error: double-free");
  EXPECT_EQ(reported("odd-news").title, "-p fails (odd-news)");
  EXPECT_LT(infoOf(kindNamed("odd-news")).rank, infoOf(Kind::Hang).rank);
}

TEST(Source, IsQuotedAndKnownByItsWholePath) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  EXPECT_THAT(markedLineOf(sourceExcerpt("mlir/lib/IR/Verifier.cpp", 7)).str(),
              HasSubstr("//==="));
  EXPECT_TRUE(isInstrumentedSource("mlir/lib/IR/Verifier.cpp"));
  EXPECT_FALSE(isInstrumentedSource("mlir/lib/Other/Verifier.cpp"));
}

TEST(Source, IsNamedFromLLVMsRootButNotFromAProjects) {
  EXPECT_EQ(portablePath("/src/llvm-project/mlir/lib/IR/Block.cpp"),
            "mlir/lib/IR/Block.cpp");
  EXPECT_EQ(portablePath("/src/torch-mlir/lib/IR/Ops.cpp"),
            "/src/torch-mlir/lib/IR/Ops.cpp");
  EXPECT_EQ(
      Frame::make("torch::fold", "/src/torch-mlir/lib/IR/Ops.cpp", 1, 1).role,
      Frame::Culprit);
}

TEST(Ranking, PutsWhatMaintainersWantFirst) {
  auto make = [](StringRef id, StringRef kind, bool valid, bool stock,
                 bool test) {
    Finding finding;
    finding.id = id;
    finding.fault.failure.kind = kindNamed(kind);
    finding.fault.activity.stage = valid ? Stage::Pass : Stage::Parse;
    finding.tools = {{Verdict::Crashes, "", /*runs=*/1, /*crashes=*/stock}};
    finding.isTestOnly = test;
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
  ReportEntry entry{Finding::from(assertionIn({kCast}), {}), "reduced.mlir",
                    "// ```` end\n", "mlir-opt", ""};
  entry.finding.fault.title = "<img> @someone";
  std::string text = renderMarkdown(entry, {});
  EXPECT_THAT(text, HasSubstr("\\<img\\> \\@someone"));
  EXPECT_THAT(text, HasSubstr("`````mlir\n// ```` end\n`````"));
}

TEST(Blame, ShowsGeneratedLogicButKeepsTheIdOfItsDispatch) {
  StringRef dispatch = "mlir::a::Reader::read() mlir/lib/Target/A/Read.cpp:8";
  Fault plain = assertionIn({kCast, dispatch}),
        generated = assertionIn(
            {kCast,
             "mlir::a::Reader::readOp() include/mlir/A/Serialization.inc:70",
             dispatch}),
        accessor = assertionIn(
            {kCast, "mlir::a::XOp::getY() include/mlir/A/Ops.h.inc:70",
             dispatch});
  EXPECT_EQ(generated.blame.function, "mlir::a::Reader::readOp");
  EXPECT_EQ(accessor.blame.function, "mlir::a::Reader::read");
  EXPECT_EQ(generated.id(), plain.id());
}

TEST(Blame, ShowsTheCallerOfAnAccessorWithoutLines) {
  Fault fault = assertionIn(
      {"mlir::a::XOp::getY() (b)", "Lower::matchAndRewrite() (b)", kDriver});
  EXPECT_EQ(fault.blame.function, "Lower::matchAndRewrite");
  EXPECT_THAT(fault.signature, HasSubstr("XOp::getY"));
}
