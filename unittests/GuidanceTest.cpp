// What a run tells the fuzzer, and what the fuzzer makes of that.

#include "Surroundings.h"

#include "mlirfuzz/Engine/Guide.h"
#include "mlirfuzz/Engine/Strikes.h"
#include "mlirfuzz/Mutate/IR/Scripts.h"

#include "mlirfuzz/Mutate/Prospects.h"
#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::HasSubstr;

/// How many of 1,000 picks are `input`.
static int picksOf(RareCrashes &crashes, StringRef input) {
  Random random(1);
  return llvm::count_if(llvm::seq(1000),
                        [&](int) { return crashes.pick(random) == input; });
}

TEST(RareCrashes, PickTheShortestInputOfTheRarest) {
  RareCrashes crashes;
  EXPECT_EQ(picksOf(crashes, ""), 1000);
  for (uint32_t count = 0; count < 10; ++count)
    EXPECT_EQ(crashes.count(0, "common"), count);
  for (StringRef input : {"rare, long", "rare", "rare, longer"})
    crashes.count(1, input);
  EXPECT_GT(picksOf(crashes, "rare"), 950);

  // A parent that has had its time gives way, even if its crash stays rare.
  Random random(1);
  while (crashes.pick(random) != "rare") {
  }
  crashes.charge(1);
  EXPECT_GT(picksOf(crashes, "common"), 950);
}

TEST(Strikes, RefuseOnlyTheParentThatKeepsFailing) {
  Strikes strikes;
  for (StringRef parent : {"bad", "good"}) {
    strikes.setParent(parent);
    for (int run = 0; run < 300; ++run)
      strikes.count(parent == "bad");
  }
  Random random(1);
  for (int attempt = 0; attempt < 100; ++attempt) {
    EXPECT_FALSE(strikes.allows("bad", random));
    EXPECT_TRUE(strikes.allows("good", random));
    EXPECT_TRUE(strikes.allows("new", random));
  }
}

static constexpr llvm::StringLiteral kLoop = R"(func.func @f(%n: index) {
  affine.for %i = 0 to %n {
    func.call @f(%i) : (index) -> ()
  }
  return
}
)";

static const Target kPasses{"passes", Format::Text, std::nullopt, true,
                            makeIRAndPipelineMutator};

static RunResult run(Runner &runner, StringRef flags, StringRef body = kLoop) {
  return runner.run(("// RUN: mlir-opt %s " + flags + "\n" + body).str());
}

TEST(Runner, SaysWhatThePassesHaveDone) {
  Runner runner(kPasses);
  RunResult lowered = run(runner, "-lower-affine");
  EXPECT_TRUE(lowered.made.contains("scf.for"));
  EXPECT_FALSE(lowered.made.contains("func.call"));

  RunResult unchanged = run(runner, "-convert-scf-to-cf");
  EXPECT_EQ(unchanged.stage, Stage::Done);
  EXPECT_TRUE(unchanged.made.hashes().empty());
}

TEST(Runner, GoesOnOnlyFromTheSameBodyAndPasses) {
  Runner runner(kPasses);
  StringRef both = "-lower-affine -convert-scf-to-cf";
  run(runner, "-lower-affine");
  RunResult chained = run(runner, both);
  EXPECT_TRUE(chained.made.contains("cf.br"));
  // The first pass, which makes this constant, has not run again.
  EXPECT_FALSE(chained.made.contains("arith.constant"));

  run(runner, "-lower-affine");
  EXPECT_FALSE(run(runner, "-cse -convert-scf-to-cf").made.contains("cf.br"));
  run(runner, "-lower-affine");
  EXPECT_FALSE(run(runner, both, "module {}").made.contains("cf.br"));
  run(runner, "-lower-affine");
  EXPECT_EQ(run(runner, both, "no IR").stage, Stage::Parse);
}

TEST(Guide, PicksOnlyCrashesOfValidInputs) {
  Scoreboard scores;
  Guide guide(scores);
  EXPECT_EQ(guide.learn("dull", {}, {}), 0);
  EXPECT_EQ(guide.learn("new", {}, {.isNewCoverage = true}), 1);
  RunResult crash{RunResult::Crash, {1, 0}, Stage::Pass};
  double first = guide.learn("crash", crash, {});
  EXPECT_GT(first, guide.learn("crash again", crash, {}));
  EXPECT_EQ(first, guide.learn("invalid",
                               {RunResult::Crash, {2, 0}, Stage::Verify}, {}));

  Random random(1);
  std::set<std::string> picked;
  for (int count = 0; count < 100; ++count)
    picked.emplace(guide.pick(random));
  EXPECT_THAT(picked, testing::ElementsAre("", "crash"));
}

TEST(Prospects, PassFromAnOpToItsDialect) {
  Workspace workspace(Workspace::Mode::Reused);
  auto op = [&](StringRef name) {
    return mlir::OperationName(name, &workspace.context());
  };
  Prospects prospects(workspace.context(), /*passCount=*/3, /*memory=*/60);
  EXPECT_EQ(prospects.of(op("scf.for"), 0), 1);
  for (int run = 0; run < 100; ++run) {
    prospects.learn(op("scf.for"), 0, /*novelty=*/1, /*seconds=*/0.001);
    prospects.learn(op("scf.if"), 0, 0, 0.001);
    prospects.learn(op("arith.addi"), 0, 0, 0.001);
    prospects.learn(op("scf.for"), 1, 0, 0.001);
    prospects.learn(op("scf.for"), 2, 1, 0.01);
  }
  EXPECT_GT(prospects.of(op("scf.for"), 0), prospects.of(op("scf.while"), 0));
  EXPECT_GT(prospects.of(op("scf.while"), 0), prospects.of(op("scf.if"), 0));
  EXPECT_GT(prospects.of(op("scf.while"), 0),
            2 * prospects.of(op("arith.subi"), 0));
  // A slow pass promises less than a quick one that finds as much.
  std::vector<double> all = prospects.ofAllPasses(op("scf.for"));
  EXPECT_GT(all[0], 2 * all[2]);
  EXPECT_GT(all[2], 2 * all[1]);
}

TEST(Editor, PicksTheOpsThatPromiseMost) {
  Surroundings around({{"-cse", kLoop}}, {});
  around.context.promiseOf = [](mlir::OperationName op) {
    return op.getStringRef() == "func.call" ? 1000 : 1;
  };
  Vocabulary vocabulary(around.workspace.context());
  Random random(1);
  OwnedOp module = around.workspace.parse(kLoop);
  Editor editor(cast<mlir::ModuleOp>(*module), random, vocabulary,
                around.context);
  EXPECT_GT(llvm::count_if(llvm::seq(100),
                           [&](int) {
                             return editor.pickOp()->getName().getStringRef() ==
                                    "func.call";
                           }),
            95);
}

TEST(FollowUps, KeepTheBodyAndChooseAPassForWhatWasMade) {
  Surroundings around(
      {{"-lower-affine", kLoop}},
      {{"lower-affine", "convert-scf-to-cf", "cse"}, {"index"}});
  struct Following : Service {
    std::unique_ptr<Mutator> mutator;
    /// The passes of a follow-up, if its body is that of its mutant.
    std::string follow(const Case &parent, uint64_t seed) {
      Random random(seed);
      std::optional<Case> mutant = mutator->mutate(parent, random);
      Reaction reaction;
      reaction.made.insert("scf.for");
      std::optional<Case> next = mutator->followUp(reaction, random);
      return !next                        ? ""
             : next->body == mutant->body ? next->pipeline.textualPipeline()
                                          : "another body";
    }
  } following;
  following.mutator = makeIRAndPipelineMutator(around.context);
  Sandbox<Following> sandbox({}, [&]() -> Following & { return following; });

  std::set<std::string> seen;
  for (uint64_t seed = 0; seed < 300; ++seed)
    seen.insert(
        sandbox
            .call(10, &Following::follow, around.seeds.all()[0].testCase, seed)
            .answer.value_or(""));
  EXPECT_THAT(seen, testing::IsSupersetOf(
                        {"", "builtin.module(cse)",
                         "builtin.module(lower-affine,convert-scf-to-cf)"}));
  EXPECT_FALSE(seen.contains("another body"));
}

TEST(Scripts, LookForTheOpsOfTheirNewPayload) {
  StringRef donor = R"(func.func @g() {
  affine.parallel (%i) = (0) to (4) {
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["affine.parallel", "func.func", "scf.for"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
})";
  Surroundings around({{"-transform-interpreter", donor}, {"-cse", kLoop}}, {});
  Scripts scripts(around.context);
  Vocabulary vocabulary(around.workspace.context());
  Random random(1);
  mlir::OperationName loop("affine.for", &around.workspace.context());
  const Seed *seed = nullptr;
  for (int attempt = 0; attempt < 20 && !seed; ++attempt)
    seed = scripts.pickFor(loop, random);
  ASSERT_EQ(seed, &around.seeds.all()[0]);

  OwnedOp module = around.workspace.parse(kLoop);
  // The second script takes the place of the first.
  for (int round = 0; round < 2; ++round) {
    Editor editor(cast<mlir::ModuleOp>(*module), random, vocabulary,
                  around.context);
    ASSERT_TRUE(scripts.lend(*seed, loop, editor));
  }
  std::string text = printCustom(*module);
  EXPECT_THAT(text,
              HasSubstr(R"(ops{["affine.for", "func.func", "scf.for"]})"));
  EXPECT_EQ(StringRef(text).count("__transform_main"), 1U);
}
