// mlirfuzz interpret

#include "Commands.h"

#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/Lowering.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Refine/Arguments.h"
#include "mlirfuzz/Refine/RunnerTest.h"
#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/StockRunner.h"

namespace mlirfuzz {

static ExitStatus interpret();

static Command command("interpret",
                       "Run a program with the reference interpreter",
                       interpret);
static cl::list<std::string> files(cl::Positional, cl::OneOrMore,
                                   cl::sub(command), cl::desc("FILE..."));
static cl::opt<std::string>
    entry("entry", cl::sub(command), cl::value_desc("NAME"),
          cl::desc("Call this function, which takes no arguments, and show "
                   "only what it prints"));
static cl::opt<bool> asTest(
    "as-test", cl::sub(command),
    cl::desc("Write a test for mlir-runner that expects the same results"));

/// Tests for mlir-runner do more work than a program that is checked may.
static constexpr int64_t kMaxSteps = 5000000;

namespace {
class Interpreting : public Service {
public:
  /// The output is what to show, unless there is an error.
  Outcome run(const Case &program);
  bool recover() override { return workspace.recover(); }

private:
  static Expected<std::string> callEntry(mlir::Operation *root);
  static Expected<std::string> callAny(mlir::Operation *given,
                                       mlir::Operation *root, StringRef source);

  Workspace workspace{Workspace::Mode::Reused};
};
} // namespace

Expected<std::string> Interpreting::callEntry(mlir::Operation *root) {
  auto function = mlir::dyn_cast_if_present<mlir::FunctionOpInterface>(
      mlir::SymbolTable::lookupSymbolIn(root, entry));
  if (!function || function.isExternal() || function.getNumArguments() ||
      !llvm::all_of(function.getResultTypes(), isObservable))
    return createStringError("it has no function @" + entry +
                             " with a body and without arguments");
  Program program(root);
  Machine machine(program, {.isReference = false, .maxSteps = kMaxSteps});
  // What a library would do in a function without a body is not known.
  auto none = [](StringRef) { return false; };
  machine.isOwnFunction = none;
  Behavior behavior = observe(machine, function, function, {});
  if (!behavior.hasReturned())
    return createStringError(behavior.whyStopped());
  return behavior.printed;
}

Expected<std::string> Interpreting::callAny(mlir::Operation *given,
                                            mlir::Operation *root,
                                            StringRef source) {
  Checker checker(root, source, Checker::Thorough, /*checksRanges=*/false);
  std::optional<Witness> call = checker.findDefinedCall();
  if (!call)
    return createStringError(checker.gap);
  if (!asTest)
    return call->str();
  RunnerTest test = writeRunnerTest(given, *call, /*printsAll=*/true);
  if (test.program.empty())
    return createStringError(test.obstacle);
  return renderRunnerTest(test, {});
}

Outcome Interpreting::run(const Case &program) {
  std::string output, problem;
  auto call = [&](mlir::Operation *given) {
    Interpretable lowered(workspace, given);
    problem =
        toString((entry.empty() ? callAny(given, lowered.root, program.body)
                                : callEntry(lowered.root))
                     .moveInto(output));
  };
  Outcome outcome =
      execute(workspace, program, {.print = false, .beforePasses = call});
  return {.error = outcome.error + problem, .output = output};
}

static ExitStatus interpret() {
  Sandbox<Interpreting> sandbox({});
  bool hasFailed = false;
  for (const std::string &file : files) {
    Expected<std::string> bytes = readInputFile(file);
    if (!bytes)
      return bytes.takeError();
    Format format = detectFormat(*bytes);
    Case program{format,
                 {{}, Pipeline::AllowUnregistered},
                 infoOf(format).isText() ? cleanText(*bytes) : *bytes};
    Outcome outcome =
        sandbox.call(60, &Interpreting::run, program)
            .answer.value_or(Outcome{
                .error = "reading or running it crashes, or takes too long"});
    if (files.size() > 1)
      llvm::outs() << "// ----- " << printable(file) << "\n";
    llvm::outs() << printable(outcome.output);
    if (!outcome.error.empty())
      llvm::errs() << printable(file + ": not run to its end: " + outcome.error)
                   << "\n";
    hasFailed |= !outcome.error.empty();
  }
  return hasFailed ? 2 : 0;
}

} // namespace mlirfuzz
