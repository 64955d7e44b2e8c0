// Each of these fails when MLIR changes something that lib/Internals relies on.

#include "Overlay.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/Hooks.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Internals/Versions.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/CppName.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Program.h"
#include "mlirfuzz/Triage/Diagnose.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/SaveAndRestore.h"

#include "gmock/gmock.h"

using namespace mlirfuzz;
using namespace mlir;

static Outcome run(StringRef body, StringRef pipeline = "") {
  Workspace workspace(Workspace::Mode::Fresh);
  return execute(
      workspace,
      {Format::Text, llvm::cantFail(Pipeline::parse(pipeline)), body.str()});
}

/// A function of `%i : i32` and `%f : f32` with `op` in it.
static std::string around(StringRef op) {
  return ("func.func @f(%i: i32, %f: f32) {\n" + op + "\nreturn\n}").str();
}

TEST(Hooks, SeeFoldsAndPassOptions) {
  Workspace workspace(Workspace::Mode::Fresh);
  static std::vector<std::string> seen;
  llvm::SaveAndRestore<Hook<Operation>> fold(
      foldHook, [](Operation &op, auto call) {
        seen.push_back(op.getName().getStringRef().str());
        return call();
      });
  llvm::SaveAndRestore<Hook<llvm::cl::SubCommand>> options(
      passOptionsHook, [](llvm::cl::SubCommand &known, auto call) {
        for (const auto &[key, option] : known.OptionsMap)
          seen.push_back(key.str());
        return call();
      });
  execute(workspace, {Format::Text,
                      {{{"canonicalize"}}},
                      "func.func @f(%i: i32) -> i32 { %0 = arith.addi %i, %i : "
                      "i32 return %0 : i32 }"});
  EXPECT_THAT(seen, testing::IsSupersetOf({"top-down", "arith.addi"}));
}

TEST(PassHelp, GivesPassesPipelinesAndOptions) {
  const PassCatalog &catalog = PassCatalog::get();
  EXPECT_TRUE(catalog.indexOf("buffer-deallocation-pipeline"));
  EXPECT_FALSE(catalog.indexOf("top-down"));
  ASSERT_TRUE(catalog.indexOf("canonicalize"));
  std::map<std::string, PassOption> options;
  for (const PassOption &option :
       catalog.passes()[*catalog.indexOf("canonicalize")].options)
    options[option.key] = option;
  EXPECT_EQ(options.at("top-down").kind, PassOption::Bool);
  EXPECT_EQ(options.at("max-iterations").kind, PassOption::Integer);
  EXPECT_EQ(options.at("disable-patterns").kind, PassOption::String);
  EXPECT_THAT(options.at("region-simplify").choices,
              testing::Contains("aggressive"));
}

TEST(Hooks, KeepEachPassFromBeingMadeWithAnUnsafeOption) {
  Workspace workspace(Workspace::Mode::Fresh);
  OwnedOp module = workspace.parse("");
  size_t count = 0;
  for (const PassEntry &entry : PassCatalog::get().passes())
    for (const PassOption &option : entry.options)
      if (isUnsafeOption(option.key) && option.kind == PassOption::String) {
        ++count;
        Pipeline pipeline{{{entry.name, {"'" + option.key + "'=x"}}}};
        EXPECT_TRUE(failed(workspace.runPasses(pipeline, *module)));
        EXPECT_THAT(workspace.takeError().message,
                    testing::StartsWith("refused: '" + option.key))
            << entry.name;
      }
  EXPECT_GT(count, 5U);
}

TEST(PrivateState, KnowsWhereAPassCanRun) {
  Workspace workspace(Workspace::Mode::Reused);
  OpPassManager manager;
  ASSERT_TRUE(succeeded(parsePassPipeline("tosa-infer-shapes", manager)));
  auto runsOn = [&](StringRef op) {
    return canSchedule(*manager.begin(), *RegisteredOperationName::lookup(
                                             op, &workspace.context()));
  };
  EXPECT_TRUE(runsOn("func.func"));
  EXPECT_FALSE(runsOn("builtin.module"));
}

TEST(PrivateState, ErasesLaterHandlers) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  int handledBy = 0;
  DiagnosticEngine &engine = context.getDiagEngine();
  auto last = engine.registerHandler([&](Diagnostic &) { handledBy = 1; });
  engine.registerHandler([&](Diagnostic &) { handledBy = 2; });
  eraseHandlersAfter(engine, last);
  emitError(UnknownLoc::get(&context), "error");
  EXPECT_EQ(handledBy, 1);
}

TEST(PrivateState, NamesTheOpThatIsParsed) {
  Workspace workspace(Workspace::Mode::Fresh);
  std::string op;
  workspace.context().getDiagEngine().registerHandler(
      [&](Diagnostic &) { op = opBeingParsed(); });
  workspace.parse("arith.addi ?");
  EXPECT_EQ(op, "arith.addi");
  EXPECT_EQ(opBeingParsed(), "");
}

namespace {
struct Watcher : OpRewritePattern<arith::AddIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::AddIOp,
                                PatternRewriter &) const override {
    seen.take();
    return failure();
  }
  static inline ProbeSnapshot seen;
};
} // namespace

TEST(PrivateState, NamesThePatternThatRuns) {
  Workspace workspace(Workspace::Mode::Fresh);
  OwnedOp module = workspace.parse(around("arith.addi %i, %i : i32"));
  RewritePatternSet patterns(&workspace.context());
  patterns.add<Watcher>(&workspace.context());
  walkAndApplyPatterns(*module, std::move(patterns));
  EXPECT_EQ(bareName(Watcher::seen.activity().pattern), "Watcher");
  EXPECT_EQ(Watcher::seen.activity().op, "arith.addi");
}

TEST(Wording, OfDiagnostics) {
  auto error = [](StringRef op) { return run(around(op)).error; };
  std::string operand =
      error(R"(%0 = "arith.addi"(%i, %f) : (i32, f32) -> i32)");
  EXPECT_EQ(opNamedIn(operand), "arith.addi");
  EXPECT_EQ(opNamedIn(error("arith.addi %i")), "");
  EXPECT_EQ(opNamedIn(error("arith.cmpi %i")), "arith.cmpi");
  EXPECT_EQ(rejectedOperand(operand), 1U);
  EXPECT_EQ(rejectedResult(operand), std::nullopt);
  EXPECT_EQ(
      rejectedResult(error(R"(%0 = "arith.addi"(%i, %i) : (i32, i32) -> f32)")),
      0U);
  EXPECT_TRUE(isAboutAttribute(error(R"(%0 = "arith.constant"() : () -> i32)"),
                               "value"));
  EXPECT_TRUE(isAboutInferredTypes(error(
      R"(%0 = "shape.const_shape"() {shape = dense<1> : tensor<1xindex>} : () -> tensor<2xindex>)")));
  EXPECT_FALSE(isAboutInferredTypes(operand));
}

namespace {
/// Misuses MLIR.
struct Misuse : Service {
  bool commit(void (*misuse)(MLIRContext &)) {
    MLIRContext context(MLIRContext::Threading::DISABLED);
    misuse(context);
    return true;
  }
};
} // namespace

static std::string messageOf(void (*misuse)(MLIRContext &)) {
  Sandbox<Misuse> sandbox({CrashDetail::Full});
  static Symbolizer symbolizer;
  Reply<bool> reply = sandbox.call(5, &Misuse::commit, misuse);
  return reply.crash ? diagnoseCrash(*reply.crash, reply.log, symbolizer)
                           .failure.message
                     : "no crash";
}

TEST(Wording, OfAssertions) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  EXPECT_PRED1(isFailedCast, messageOf([](MLIRContext &context) {
                 std::ignore = cast<FloatType>(Type(IndexType::get(&context)));
               }));
  EXPECT_PRED1(isInvalidTypeOrAttribute, messageOf([](MLIRContext &context) {
                 ComplexType::get(NoneType::get(&context));
               }));
  if (kDenseMapReservesKeys)
    EXPECT_PRED1(isReservedKey, messageOf([](MLIRContext &) {
                   llvm::DenseMap<uint32_t, int>{{0, 0}}[UINT32_MAX];
                 }));
  EXPECT_PRED1(isVectorTooLarge, messageOf([](MLIRContext &) {
                 SmallVector<int>().reserve(size_t(1) << 40);
               }));
  EXPECT_PRED1(isAboutUnloadedDialect, messageOf([](MLIRContext &context) {
                 OpBuilder builder(&context);
                 arith::ConstantIndexOp::create(builder,
                                                builder.getUnknownLoc(), 0);
               }));
  EXPECT_PRED1(isAboutUnloadedDialect, messageOf([](MLIRContext &context) {
                 arith::FastMathFlagsAttr::get(&context, {});
               }));
  EXPECT_PRED1(isAboutUnloadedDialect, messageOf([](MLIRContext &context) {
                 context.enterMultiThreadedExecution();
                 context.loadDialect<arith::ArithDialect>();
               }));
}

TEST(Wording, OfWhatAToolDoesNotKnow) {
  auto logOf = [](StringRef input, const std::string &flag) {
    return runProgram({{stockOptPath().str(), flag}, {}, input}).errors;
  };
  for (StringRef input :
       {"func.nothing", "no.thing", "\"func.nothing\"() : () -> ()",
        "\"no.thing\"() : () -> ()"})
    EXPECT_PRED1(isAboutUnknownOp, logOf(input, "-cse"));
  for (const char *flag :
       {"-nothing", "-canonicalize=nothing=1",
        "-canonicalize=region-simplify=nothing",
        "-pass-pipeline=builtin.module(nothing)",
        "-pass-pipeline=builtin.module(func.func(convert-func-to-llvm))"})
    EXPECT_PRED1(isAboutCommandLine, logOf("", flag));
  std::string log = logOf("func.return", "-cse");
  EXPECT_FALSE(log.empty() || isAboutUnknownOp(log) || isAboutCommandLine(log));
}

/// These are in Wording.cpp and in share/frames.txt.
TEST(Wording, OfPrivateNames) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  const std::pair<StringRef, std::vector<StringRef>> names[] = {
      {"IR/Operation.cpp",
       {"checkFoldResultTypes(", "Operation::fold(", ".foldHook("}},
      {"IR/Verifier.cpp", {"OperationVerifier::"}},
      {"IR/AsmPrinter.cpp",
       {"OperationPrinter::printFullOp(", "SSANameState::SSANameState("}},
      {"AsmParser/Parser.cpp",
       {"OperationParser::parseCustomOperation(", "CustomOpAsmParser"}},
      {"Pass/Pass.cpp", {"OpToOpPassAdaptor::"}},
      {"Pass/PassCrashRecovery.cpp", {kReproducerResource}},
      {"Transforms/Utils/GreedyPatternRewriteDriver.cpp",
       {"GreedyPatternRewriteDriver::processWorklist(",
        "RegionPatternRewriteDriver::simplify("}},
      {"Transforms/Utils/DialectConversion.cpp",
       {"OperationLegalizer::legalizeWithPattern(",
        "OperationConverter::", "::applyRewrites("}}};
  for (const auto &[file, words] : names) {
    std::string source = llvm::cantFail(
        readFile(installedPath("share/mlirfuzz/source/mlir/lib/" + file)));
    for (StringRef word : words)
      EXPECT_TRUE(StringRef(source).contains(word)) << word.str();
  }
  Workspace workspace(Workspace::Mode::Reused);
  EXPECT_TRUE(RegisteredOperationName::lookup(
      ("transform." + kOpThatRunsPasses).str(), &workspace.context()));
}

TEST(Internals, AnInterfaceIsFoundByItsName) {
  EXPECT_EQ(typeIDOfClass("mlir::FunctionOpInterface"),
            mlir::FunctionOpInterface::getInterfaceID());
}
