#include "mlirfuzz/Triage/StockRunner.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Program.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

static constexpr StringRef kRunnerFlags[] = {"-O0", "-e=main",
                                             "-entry-point-result=void"};

/// The last is for MLIR's own mlir-opt. The others are for the tool that has
/// the program's dialects.
static CommandLine loweringCalls(const RunnerTest &test) {
  CommandLine calls;
  for (StringRef flags : test.lowering)
    calls.push_back(
        {ToolCall::Opt, llvm::expectedToOptional(Pipeline::parse(flags))
                            .value_or(Pipeline())
                            .arguments()});
  return calls;
}

static Pipeline passesOf(const Pipeline &pipeline) { return {pipeline.steps}; }

std::string renderRunnerTest(const RunnerTest &test, const Pipeline &pipeline) {
  CommandLine calls = loweringCalls(test);
  calls.pop_back();
  if (!pipeline.steps.empty())
    calls.insert(calls.begin(),
                 {ToolCall::Opt, passesOf(pipeline).arguments()});
  std::string toLLVM =
      (calls.empty() ? "mlir-opt %s " : toShell(calls, "%s") + " | mlir-opt ") +
      test.lowering.back();
  std::string text =
      "// RUN: " + replaceAll(toLLVM, " | ", " \\\n// RUN:   | ") +
      " \\\n// RUN:   | mlir-runner " +
      llvm::join(ArrayRef(kRunnerFlags), " ") +
      " -shared-libs=%mlir_c_runner_utils" +
      (test.expected.empty()
           ? ""
           : " \\\n// RUN:   | FileCheck %s --match-full-lines") +
      "\n\n";
  for (auto [index, line] : llvm::enumerate(test.expected))
    text += (index ? "// CHECK-NEXT: " : "// CHECK: ") +
            (line == "nan" ? "{{-?}}nan" : line) + "\n";
  return text + (test.expected.empty() ? "" : "\n") + test.program;
}

/// The prefix of the installation that has mlir-runner: the tool's own, or for
/// a project's tool that of its MLIR.
static std::string prefixWithRunner(const ExternalTool &tool) {
  using llvm::sys::path::parent_path;
  llvm::SmallString<128> program;
  std::ignore = llvm::sys::fs::real_path(tool.program(), program);
  StringRef own = parent_path(parent_path(program));
  return (llvm::sys::fs::can_execute(joinPath(own, "bin/mlir-runner"))
              ? own
              : parent_path(MLIRFUZZ_INCLUDE_DIR))
      .str();
}

static std::string firstError(const ProgramResult &result) {
  StringRef log = result.errors;
  return clip(
      printable((log.contains("error: ") ? log.split("error: ").second : log)
                    .split('\n')
                    .first));
}

/// The lines that `program` prints; a last one says so if it crashes.
static Expected<std::vector<std::string>>
linesPrintedBy(std::string program, const RunnerTest &test,
               const ExternalTool &tool) {
  std::string prefix = prefixWithRunner(tool);
  CommandLine calls = loweringCalls(test);
  for (const ToolCall &call : calls) {
    ProgramRun run{{&call == &calls.back() ? joinPath(prefix, "bin/mlir-opt")
                                           : tool.program().str(),
                    "--mlir-disable-threading"},
                   {"LLVM_DISABLE_SYMBOLIZATION=1"},
                   program};
    llvm::append_range(run.words, call.arguments);
    ProgramResult result = runProgram(run);
    if (result.ending != ProgramResult::Exited || result.code)
      return createStringError("the usual lowering fails on it: " +
                               firstError(result));
    program = std::move(result.output);
  }
  ProgramRun run{
      {joinPath(prefix, "bin/mlir-runner"),
       "-shared-libs=" + joinPath(prefix, "lib/libmlir_c_runner_utils.so")},
      {"LLVM_DISABLE_SYMBOLIZATION=1"},
      program,
      /*keepOutput=*/true,
      /*cpuSeconds=*/5};
  run.words.insert(run.words.end(), std::begin(kRunnerFlags),
                   std::end(kRunnerFlags));
  ProgramResult result = runProgram(run);
  if (result.ending > ProgramResult::OutOfTime ||
      (result.ending == ProgramResult::Exited && result.code))
    return createStringError("mlir-runner does not run it: " +
                             firstError(result));
  std::vector<std::string> lines;
  for (StringRef line : llvm::split(StringRef(result.output).trim(), '\n'))
    if (!line.empty())
      lines.push_back(line == "-nan" ? "nan" : printable(line));
  if (result.ending != ProgramResult::Exited)
    lines.push_back(result.ending == ProgramResult::Crashed
                        ? std::string("(") + strsignal(result.code) + ")"
                        : "(no end)");
  return lines;
}

static std::string inALine(ArrayRef<std::string> lines) {
  return lines.empty() ? "nothing" : clip(llvm::join(lines, " "));
}

RunnerResult runRunnerTest(const RunnerTest &test, const Pipeline &pipeline,
                           const ExternalTool &tool) {
  auto cannot = [](const std::string &why) {
    return RunnerResult{RunnerResult::NotRun,
                        "mlir-runner cannot show it, because " + why};
  };
  if (test.program.empty())
    return cannot(test.obstacle);
  Case whole{Format::Text, passesOf(pipeline), test.program};
  ExternalTool::Run passes =
      tool.runCalls(whole.commandLine(), whole, ExternalTool::KeepOutput);
  if (passes.result.verdict != Verdict::Passes)
    return cannot(tool.name().str() +
                  " does not take the test: " + passes.result.summary());
  std::vector<std::string> without, with;
  if (Error error = linesPrintedBy(passes.output, test, tool).moveInto(with))
    return cannot(toString(std::move(error)));
  // Some programs have no way down but through the pass.
  std::string problem =
      toString(linesPrintedBy(test.program, test, tool).moveInto(without));
  if (!problem.empty())
    return cannot("without the pass, " + problem +
                  ". With it, the test prints " + inALine(with));
  if (test.expected.empty()) {
    llvm::sort(without);
    llvm::sort(with);
  } else if (without != test.expected) {
    return {RunnerResult::LoweringIsWrong,
            "mlir-runner prints " + inALine(with) + " with the pass and " +
                inALine(without) + " without it, where " +
                inALine(test.expected) +
                " is right. So the lowering shares the fault"};
  }
  if (with == without)
    return {RunnerResult::Hides,
            "mlir-runner prints what is right with the pass too. That can "
            "happen with poison, undefined "
            "behavior and races, and where the lowering undoes the fault"};
  return {RunnerResult::Shows, "mlir-runner prints " + inALine(without) +
                                   " without the pass, and " + inALine(with) +
                                   " with it"};
}

} // namespace mlirfuzz
