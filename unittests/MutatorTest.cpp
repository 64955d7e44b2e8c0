// Seeded properties of the mutators, over the harvested seeds. By default each
// seed meets two IR strategies; with MLIRFUZZ_THOROUGH set, all of them.

#include "Overlay.h"

#include "mlirfuzz/Case/BytecodeFile.h"
#include "mlirfuzz/Case/SPIRV.h"
#include "mlirfuzz/Mutate/IR/Editor.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Triage/Diagnose.h"

#include "mlir/IR/Verifier.h"
#include "gmock/gmock.h"

#include <set>

using namespace mlirfuzz;

/// Gives other random numbers for each value of --gtest_random_seed.
static uint64_t salt() {
  return static_cast<uint64_t>(GTEST_FLAG_GET(random_seed)) << 32;
}

static bool hasDanglingReference(StringRef printed) {
  return printed.contains("<<UNKNOWN") || printed.contains("<<NULL") ||
         printed.contains("INVALIDBLOCK");
}

namespace {
/// The seeds of some folders of the harvest, and what mutators need.
struct Bench : Service {
  explicit Bench(ArrayRef<StringRef> folders) {
    for (StringRef folder : folders)
      seeds.addHarvest(installedPath("share/mlirfuzz/seeds/" + folder));
    seeds.finish({});
    OpDefinitions::get();
  }

  /// Calls `work` in a sandbox for each index below `count`. Returns what went
  /// wrong: its answers, and all crashes but those of MLIR's parser, verifier,
  /// passes and printer.
  std::set<std::string> problems(size_t count,
                                 function_ref<std::string(size_t)> work) {
    this->work = work;
    *next = 0;
    Sandbox<Bench> sandbox({CrashDetail::Full},
                           [&]() -> Bench & { return *this; });
    Symbolizer symbolizer;
    std::set<std::string> found;
    std::set<uint64_t> keys;
    while (*next < count) {
      Reply<std::string> reply = sandbox.call(20, &Bench::workOn, count);
      if (reply.answer && !reply.answer->empty())
        found.insert(*reply.answer);
      // Without assertions, MLIR damages memory where it would have stopped,
      // and a later crash can be anywhere.
      if (!reply.crash || !hasOverlay() ||
          !keys.insert(reply.crash->key().whole()).second)
        continue;
      Fault fault = diagnoseCrash(*reply.crash, reply.log, symbolizer);
      std::string ours;
      for (const Frame &frame : framesOf(reply.crash->stack, symbolizer))
        if (StringRef(frame.function).starts_with("mlirfuzz::") &&
            ours.empty() && !StringRef(frame.file).ends_with("Guard.cpp"))
          ours = frame.function + " " + frame.location();
      if (!StringRef(ours).contains("complaintAbout") &&
          !StringRef(ours).contains("lib/Execute/") &&
          !StringRef(ours).contains("lib/Case/IR.cpp") &&
          !StringRef(ours).contains("lib/Internals/Hooks.cpp") &&
          !StringRef(ours).contains("lib/Fault/Probe.cpp") &&
          !StringRef(ours).contains("Vocabulary::type ") &&
          !StringRef(ours).contains("Vocabulary::attribute "))
        found.insert(fault.title + ", from " + ours + ", at index " +
                     std::to_string(*next - 1));
    }
    return found;
  }

  /// Does some of the work below `count`, up to its first answer.
  std::string workOn(size_t count) {
    std::string answer;
    for (size_t last = std::min(count, *next + 50);
         *next < last && answer.empty();)
      answer = work((*next)++);
    return answer;
  }
  bool recover() override { return workspace.recover(); }

  function_ref<std::string(size_t)> work;
  Shared<size_t> next;
  Workspace workspace{Workspace::Mode::Reused};
  Scoreboard scores;
  SeedPool seeds{workspace.context(), scores};
  MutationContext context{workspace, seeds, scores, {}};
};

struct Subject {
  const char *name;
  MutatorFactory make;
  Format format;
  std::vector<StringRef> folders;
  /// Every how-manieth seed to take.
  size_t stride;
};

class EachMutator : public testing::TestWithParam<Subject> {};
} // namespace

TEST(IRStrategies, NeverCrashAndRepeatThemselves) {
  Bench bench({"ir"});
  Vocabulary vocabulary(bench.workspace.context());
  ArrayRef<Seed> seeds = bench.seeds.all();
  ASSERT_GT(seeds.size(), 10000U);
  bench.workspace.context().allowUnregisteredDialects();
  for (size_t index = 0; index < seeds.size(); index += 16)
    if (mlir::ModuleOp module =
            bench.workspace.load(seeds[index].testCase.body))
      vocabulary.learn(module);

  std::vector<Strategy<Editor>> strategies = irStrategies(/*keepValid=*/false);
  size_t each = getenv("MLIRFUZZ_THOROUGH") ? strategies.size() : 2;
  struct Used {
    bool flags[100];
  };
  Shared<Used> used;
  auto work = [&](size_t index) -> std::string {
    size_t which = index % strategies.size();
    // The last round is on an empty module.
    StringRef body = index / each < seeds.size()
                         ? StringRef(seeds[index / each].testCase.body)
                         : "";
    // Two seeds can give one name to different structs, in one context.
    if (!bench.workspace.load(body))
      return "";
    auto mutant = [&] {
      OwnedOp module = bench.workspace.load(body)->clone();
      Random random(index + salt());
      Editor editor(mlir::cast<mlir::ModuleOp>(*module), random, vocabulary,
                    bench.context);
      used->flags[which] |= strategies[which].apply(editor);
      return printGeneric(*module);
    };
    std::string text = mutant();
    if (hasDanglingReference(text))
      return strategies[which].name.str() + " leaves a dangling reference:\n" +
             text;
    // Synthesis learns from each attempt, and each parsed resource is new.
    if (index % 16 == 0 && strategies[which].name != "synthesize" &&
        mutant() != text)
      return strategies[which].name.str() + " gives two results for one seed";
    return "";
  };
  EXPECT_THAT(bench.problems(seeds.size() * each + strategies.size(), work),
              testing::IsEmpty());
  for (auto [index, strategy] : llvm::enumerate(strategies))
    EXPECT_TRUE(used->flags[index]) << strategy.name.str() << " never applies";
}

// Few seeds have branches and terminators that no trait gives away.
TEST(IRStrategies, KeepTheEdgesOfUnregisteredOpsWhole) {
  Bench bench({});
  bench.workspace.context().allowUnregisteredDialects();
  mlir::ModuleOp original = bench.workspace.load(R"(
    func.func @f(%a: i32) {
      %r = "x.holder"() ({
        %v = "x.make"(%a) : (i32) -> i32
        "x.branch"(%v)[^next, ^last] : (i32) -> ()
      ^next:
        "x.branch"()[^last] : () -> ()
      ^last:
        "x.yield"(%v) : (i32) -> ()
      }, {
        "x.yield"(%a) : (i32) -> ()
      }) : () -> i32
      "x.branch"(%r)[^exit] : (i32) -> ()
    ^exit:
      return
    })");
  ASSERT_TRUE(original);
  Vocabulary vocabulary(bench.workspace.context());
  std::vector<Strategy<Editor>> strategies = irStrategies(/*keepValid=*/false);
  auto work = [&](size_t index) -> std::string {
    const Strategy<Editor> &strategy = strategies[index % strategies.size()];
    OwnedOp module = original->clone();
    Random random(index + salt());
    Editor editor(mlir::cast<mlir::ModuleOp>(*module), random, vocabulary,
                  bench.context);
    strategy.apply(editor);
    return hasDanglingReference(printGeneric(*module)) ? strategy.name.str()
                                                       : "";
  };
  EXPECT_THAT(bench.problems(strategies.size() * 100, work),
              testing::IsEmpty());
}

TEST_P(EachMutator, TakesSeedsGarbageAndNothing) {
  const Subject &subject = GetParam();
  Bench bench(subject.folders);
  std::unique_ptr<Mutator> mutator = subject.make(bench.context);
  ArrayRef<Seed> seeds = bench.seeds.all();
  struct Digest {
    size_t mutants, broken, hash;
  };
  Shared<Digest> digest;
  size_t stride = getenv("MLIRFUZZ_THOROUGH") ? 1 : subject.stride;
  auto work = [&](size_t index) -> std::string {
    Random random(index + salt());
    Case parent = seeds[index / 4 * stride % seeds.size()].testCase;
    bool isSeed = index % 4 != 0;
    if (!isSeed) {
      parent.body.resize(
          random.oneIn(8) ? 0 : random.below(parent.body.size() + 1));
      for (char &byte : parent.body)
        byte = random.oneIn(16) ? static_cast<char>(random.bits()) : byte;
    }
    std::optional<Case> mutant = mutator->mutate(parent, random);
    if (!mutant)
      return "";
    digest->mutants += mutant->encode() != parent.encode();
    digest->hash = llvm::hash_combine(digest->hash, mutant->encode());
    // One strategy drops a section.
    digest->broken += isSeed && subject.format == Format::Bytecode &&
                      !BytecodeFile::decode(mutant->body);
    if (subject.format == Format::SPIRV &&
        SPIRVModule::decode(mutant->body)->encode() != mutant->body)
      return "the word counts are wrong";
    return "";
  };
  size_t count = std::max<size_t>(seeds.size() / stride, 500) * 4;
  EXPECT_THAT(bench.problems(count, work), testing::IsEmpty());
  EXPECT_GT(digest->mutants, count / 2);
  EXPECT_LT(digest->broken, count / 50);

  // Each call starts from the same state, in a new process.
  auto digestOfRun = [&] {
    *digest = {};
    bench.problems(200, work);
    return digest->hash;
  };
  if (subject.make != makeIRAndPipelineMutator) // Its sweep moves on.
    EXPECT_EQ(digestOfRun(), digestOfRun());
}

INSTANTIATE_TEST_SUITE_P(
    Mutators, EachMutator,
    testing::Values(
        Subject{"Text", makeTextMutator, Format::Text, {"ir", "invalid"}, 1},
        Subject{
            "Bytecode", makeBytecodeMutator, Format::Bytecode, {"bytecode"}, 1},
        Subject{"SPIRV", makeSPIRVMutator, Format::SPIRV, {"spirv"}, 1},
        Subject{"Wasm", makeWasmMutator, Format::Wasm, {"wasm"}, 1},
        Subject{
            "AlmostValid", makeAlmostValidIRMutator, Format::Text, {"ir"}, 16},
        Subject{
            "Pipelines", makeIRAndPipelineMutator, Format::Text, {"ir"}, 16}),
    [](const auto &info) { return info.param.name; });

TEST(ValidMutator, MakesIRThatVerifiesWhenReadBack) {
  Bench bench({"ir"});
  std::unique_ptr<Mutator> mutator = makeValidIRMutator(bench.context);
  mutator->warmUp();
  constexpr size_t count = 2000;
  Shared<size_t> valid;
  bench.problems(count, [&](size_t index) {
    Random random(index);
    if (auto mutant =
            mutator->mutate(random.pick(bench.seeds.all()).testCase, random))
      if (OwnedOp module = bench.workspace.parse(mutant->body))
        *valid += succeeded(verify(*module));
    return "";
  });
  EXPECT_GT(*valid, count * 95 / 100);
}

TEST(BytecodeFile, WritesWhatMLIRReadsAsBefore) {
  Bench bench({"bytecode"});
  ArrayRef<Seed> seeds = bench.seeds.all();
  std::set<uint64_t> versions;
  for (const Seed &seed : seeds)
    if (auto file = BytecodeFile::decode(seed.testCase.body))
      versions.insert(file->version);
  EXPECT_THAT(versions, testing::IsSupersetOf({0, 1, 2, 3, 4, 5, 6}));
  auto work = [&](size_t index) -> std::string {
    StringRef bytes = seeds[index * 8].testCase.body;
    auto read = [&](StringRef input) {
      OwnedOp module = bench.workspace.parse(input);
      return module ? printGeneric(*module) : "";
    };
    std::string before = read(bytes);
    // Upstream has tests of broken files.
    return before.empty() || StringRef(before).contains("resource<") ||
                   read(BytecodeFile::decode(bytes)->encode()) == before
               ? ""
               : "differs: " + before;
  };
  EXPECT_THAT(bench.problems(seeds.size() / 8, work), testing::IsEmpty());
}
