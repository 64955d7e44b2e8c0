#include "mlirfuzz/Triage/ExternalTool.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Program.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Diagnose.h"
#include "mlirfuzz/Triage/Replayer.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

/// A crash is run this often, and twice as often if the runs differ.
static constexpr int64_t kRunsOfCrash = 5;
/// How often a run is tried if it is killed.
static constexpr int kAttempts = 3;

static double secondsSince1970(
    llvm::sys::TimePoint<> time = std::chrono::system_clock::now()) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

static ToolResult judge(const ProgramResult &program) {
  switch (program.ending) {
  case ProgramResult::Exited:
    // The shell's and the loader's statuses for a program that does not start.
    if (program.code == 126 || program.code == 127)
      return {Verdict::NotChecked,
              clip(printable(StringRef(program.errors).split('\n').first))};
    if (!program.code)
      return {Verdict::Passes, "", 1};
    return {Verdict::Rejects,
            printable(StringRef(program.errors)
                          .split("error: ")
                          .second.split('\n')
                          .first.take_front(200)),
            1};
  case ProgramResult::Crashed:
    return {Verdict::Crashes, strsignal(program.code), 1, 1};
  case ProgramResult::OutOfTime:
    return {Verdict::Hangs, "", 1};
  case ProgramResult::OutOfMemory:
    return {Verdict::NotChecked,
            llvm::formatv("stopped at {0} MB of memory", kProgramMemoryMB)};
  case ProgramResult::Stalled:
    return {Verdict::NotChecked, "it gave no answer for a minute"};
  case ProgramResult::Killed:
    return {Verdict::NotChecked, "killed by " + signalName(program.code)};
  case ProgramResult::NotStarted:
    return {Verdict::NotChecked, llvm::sys::StrError(program.code)};
  }
  llvm_unreachable("unknown ending");
}

static ProgramResult runTool(ProgramRun run, bool symbolize = false) {
  run.environment = {"ASAN_OPTIONS=abort_on_error=1"};
  if (!symbolize)
    run.environment = {"ASAN_OPTIONS=abort_on_error=1:symbolize=0",
                       "LLVM_DISABLE_SYMBOLIZATION=1"};
  ProgramResult result = runProgram(run);
  for (int attempt = 1;
       attempt < kAttempts && result.ending == ProgramResult::Killed; ++attempt)
    result = runProgram(run);
  return result;
}

Expected<ExternalTool> ExternalTool::open(StringRef program) {
  auto found = llvm::sys::findProgramByName(program);
  if (!found || !fs::can_execute(*found))
    return createStringError("cannot run '" + program +
                             "'; give the path of an mlir-opt-like program");
  llvm::SmallString<128> path(*found);
  std::ignore = fs::make_absolute(path);
  llvm::sys::path::remove_dots(path);
  ExternalTool tool;
  auto sibling = [&](StringRef from, StringRef to) {
    return joinPath(llvm::sys::path::parent_path(path),
                    replaceAll(llvm::sys::path::filename(path), from, to));
  };
  tool.opt = sibling("-translate", "-opt");
  tool.translate = sibling("-opt", "-translate");
  tool.path = printable(tool.opt);
  // Nothing shows whether a library or a script behind it has changed.
  tool.currentSince = tool.openedAt = secondsSince1970();

  ProgramResult version = runTool({{tool.opt, "--version"}}),
                help = runTool({{tool.opt, "--help"}});
  for (const ProgramResult *answer : {&version, &help})
    if (ToolResult result = judge(*answer); result.verdict > Verdict::Rejects)
      return createStringError(
          "'" + tool.opt + "' does not start: " +
          (answer->errors.empty()
               ? result.summary()
               : StringRef(answer->errors).trim().take_back(300).str()));
  tool.label = printable(
      (llvm::sys::path::filename(tool.opt) + " " +
       llvm::getToken(StringRef(version.output).split("version ").second).first)
          .str());
  tool.assertions = StringRef(version.output).contains("with assertions");
  tool.passes.emplace(help.output);
  return tool;
}

Expected<ExternalTool> ExternalTool::stock() {
  Expected<ExternalTool> tool = open(stockOptPath());
  if (fs::file_status status; tool && !fs::status(tool->opt, status)) {
    tool->path.clear();
    tool->currentSince =
        std::clamp(secondsSince1970(status.getLastModificationTime()), 1.0,
                   tool->currentSince);
  }
  return tool;
}

Error ExternalTool::checkHasPasses(const Pipeline &pipeline) const {
  for (const PassStep &step : pipeline.steps)
    if (!passes->indexOf(step.name))
      return passes->check(PassStep{step.name});
  return Error::success();
}

ExternalTool::Run ExternalTool::run(const Case &testCase,
                                    const Activity &activity) const {
  return runCalls(commandLineFor(testCase, activity), testCase);
}

ExternalTool::Run ExternalTool::runCalls(const CommandLine &calls,
                                         const Case &testCase,
                                         Extra extra) const {
  bool symbolize = extra == Symbolize;
  if (Error error = checkSafeForOtherProgram(testCase);
      error || (error = passes->check(testCase.pipeline)))
    return {{Verdict::NotChecked, toString(std::move(error))}};

  ProgramResult program{ProgramResult::Exited, 0, testCase.encode()};
  bool isOfTranslate = false;
  for (const ToolCall &call : calls) {
    isOfTranslate = call.tool == ToolCall::Translate;
    ProgramRun run{{call.tool == ToolCall::Opt ? opt : translate}};
    llvm::append_range(run.words, call.arguments);
    llvm::append_values(run.words, "--mlir-disable-threading", "/dev/stdin");
    run.input = program.output;
    run.keepOutput = extra == KeepOutput || &call != &calls.back();
    if (!symbolize)
      run.cpuSeconds = static_cast<unsigned>(hangSeconds(testCase));
    program = runTool(run, symbolize);
    if (program.ending != ProgramResult::Exited || program.code)
      break;
  }
  ToolResult result = judge(program);
  result.isOfTranslate = isOfTranslate;
  return {std::move(result), program.code, std::move(program.errors),
          std::move(program.output)};
}

ToolResult ExternalTool::confirm(const Case &testCase,
                                 const Fault &fault) const {
  ToolResult total = run(testCase, fault.activity).result;
  // What a bad pointer does depends on where the heap happens to lie.
  bool mayVary = total.verdict == Verdict::Crashes ||
                 (total.verdict <= Verdict::Rejects &&
                  (fault.failure.kind == Kind::Signal ||
                   fault.failure.kind == Kind::MemoryError));
  while (mayVary && total.runs < kRunsOfCrash * (total.isFlaky() ? 2 : 1)) {
    ToolResult next = run(testCase, fault.activity).result;
    mayVary = next.verdict <= Verdict::Crashes;
    total.runs += next.runs;
    total.crashes += next.crashes;
    if (next.crashes)
      std::tie(total.verdict, total.detail) =
          std::tie(next.verdict, next.detail);
  }
  return sign(std::move(total));
}

ToolResult ExternalTool::sign(ToolResult result) const {
  result.tool = label;
  result.path = path;
  result.time = secondsSince1970();
  return result;
}

ToolResult ExternalTool::checkResults(const Case &testCase,
                                      Replayer &replayer) const {
  ToolResult result;
  // Between versions, an op may change its attributes or its syntax.
  for (unsigned form : {unsigned(Pipeline::PrintGeneric), 0U}) {
    Case printing = testCase;
    printing.pipeline.flags =
        (printing.pipeline.flags &
         ~(Pipeline::PrintGeneric | Pipeline::EmitBytecode)) |
        form;
    printing.pipeline.outputOptions.clear();
    Run run = runCalls(printing.commandLine(), testCase, KeepOutput);
    if ((result = run.result).verdict != Verdict::Passes)
      break;
    Replay replay = replayer.checkOutput(testCase, run.output);
    result.verdict = replay.fault               ? Verdict::MakesWrongCode
                     : replay.results.isClean() ? Verdict::Passes
                                                : Verdict::NotChecked;
    result.detail =
        printable(replay.fault               ? replay.fault->failure.message
                  : replay.results.isClean() ? replay.results.summary()
                                             : replay.results.gap);
    if (result.verdict != Verdict::NotChecked)
      break;
  }
  return sign(std::move(result));
}

bool ExternalTool::isSourceOf(const ToolResult &result) const {
  return result.tool == label && (result.path == path || !result.time);
}

bool ExternalTool::hasJudged(ArrayRef<ToolResult> results) const {
  return llvm::any_of(results, [&](const ToolResult &result) {
    return isSourceOf(result) &&
           result.time >= (result.verdict == Verdict::NotChecked
                               ? openedAt
                               : currentSince);
  });
}

std::optional<Fault> ExternalTool::diagnose(const Case &testCase,
                                            Symbolizer &symbolizer) const {
  Run crash = runCalls(testCase.commandLine(), testCase, Symbolize);
  if (crash.result.verdict != Verdict::Crashes)
    return std::nullopt;
  // The tool has no probe. A crash that needs no pass is the parser's, unless
  // the verifier is on the stack.
  Stage stage = Stage::Pass;
  if (testCase.pipeline.steps.empty() ||
      run({testCase.format, {{}, testCase.pipeline.flags}, testCase.body})
          .result.crashes)
    stage = StringRef(crash.log).contains("mlir::verify(") ? Stage::Verify
                                                           : Stage::Parse;
  Fault fault = diagnoseLog(crash.signal, {stage}, crash.log, symbolizer);
  // A stripped tool has only addresses to tell its crashes apart.
  if (fault.blame.function.empty())
    fault.signature += "|" + label + "|" + crash.crashKey();
  return fault;
}

std::string ExternalTool::Run::crashKey() const {
  if (!result.crashes)
    return "";
  // Address randomization leaves the last three digits of an address alone. The
  // first frames are the crash handler's.
  static const llvm::Regex frame(
      "^ *#?[0-9]+ .*0x[0-9a-f]{9,13}([0-9a-f]{3})( |$)");
  std::string key =
      result.detail +
      StringRef(log).split("Assertion `").second.split('\n').first.str();
  size_t count = 0;
  SmallVector<StringRef> match;
  for (StringRef line : llvm::split(log, '\n'))
    if (frame.match(line, &match) && count++ < 9)
      key += match[1];
  return key;
}

} // namespace mlirfuzz
