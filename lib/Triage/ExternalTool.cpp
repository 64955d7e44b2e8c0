#include "mlirfuzz/Triage/ExternalTool.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Replayer.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

namespace mlirfuzz {

std::string commandFor(const Case &testCase, StringRef file,
                       StringRef roundTrip) {
  if (roundTrip == "spirv")
    return "mlir-translate --no-implicit-module --test-spirv-roundtrip " +
           shellQuote(file);
  if (roundTrip != "custom")
    return testCase.command(file);
  // -verify-roundtrip leaves the custom form out.
  std::string flag = testCase.pipeline.has(Pipeline::AllowUnregistered)
                         ? " -allow-unregistered-dialect"
                         : "";
  return optName() + " " + shellQuote(file) + flag + " | " + optName() + flag;
}

Expected<ExternalTool> ExternalTool::open(StringRef program) {
  auto path = llvm::sys::findProgramByName(program);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return createStringError("cannot run '" + program +
                             "'; give the path of an mlir-opt-like program");
  ExternalTool tool;
  auto sibling = [&](StringRef from, StringRef to) {
    return joinPath(llvm::sys::path::parent_path(*path),
                    replaceAll(llvm::sys::path::filename(*path), from, to));
  };
  tool.opt = sibling("-translate", "-opt");
  tool.translate = sibling("-opt", "-translate");
  Result first = tool.execute(tool.opt, {"--version"});
  if (first.kind == Result::Crashes || first.kind == Result::NotRun)
    return createStringError(
        "'" + tool.opt + "' does not start: " +
        (first.log.empty() ? first.detail
                           : StringRef(first.log).trim().take_back(300).str()));
  StringRef version = first.log;
  tool.label = (llvm::sys::path::filename(tool.opt) + " " +
                llvm::getToken(version.split("version ").second).first)
                   .str();
  tool.passes.emplace(tool.execute(tool.opt, {"--help"}).log);
  // A tool with a sanitizer cannot start under a limit, and has its own.
  tool.memoryLimitMB = 4096;
  if (tool.execute(tool.opt, {"--version"}).kind != Result::Passes)
    tool.memoryLimitMB = 0;
  return tool;
}

Expected<ExternalTool> ExternalTool::stock() { return open(stockOptPath()); }

ExternalTool::Result ExternalTool::execute(StringRef program,
                                           std::vector<std::string> arguments,
                                           unsigned seconds,
                                           bool symbolize) const {
  ScratchFolder scratch;
  std::string logPath = scratch.path("log"), problem;
  std::vector<StringRef> argv = {program}, environment;
  llvm::append_range(argv, arguments);
  if (!symbolize)
    environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
  environment.emplace_back(symbolize
                               ? "ASAN_OPTIONS=abort_on_error=1"
                               : "ASAN_OPTIONS=abort_on_error=1:symbolize=0");
  for (char **variable = environ; *variable; ++variable)
    if (!StringRef(*variable).starts_with("ASAN_OPTIONS="))
      environment.emplace_back(*variable);
  bool notStarted = false;
  int code = llvm::sys::ExecuteAndWait(program, argv, environment,
                                       {{""}, {logPath}, {logPath}}, seconds,
                                       memoryLimitMB, &problem, &notStarted);
  std::string log = llvm::expectedToOptional(readFile(logPath)).value_or("");
  if (notStarted)
    return {Result::NotRun, problem, ""};
  if (code < 0)
    return {StringRef(problem).contains("timed out") ? Result::Hangs
                                                     : Result::Crashes,
            StringRef(problem).split(" (core").first.str(), log};
  return {
      code ? Result::Rejects : Result::Passes,
      printable(
          StringRef(log).split("error: ").second.split('\n').first.take_front(
              200)),
      log};
}

ExternalTool::Result ExternalTool::run(const Case &testCase,
                                       StringRef roundTrip,
                                       bool symbolize) const {
  if (Error error = passes->check(testCase))
    return {Result::NotRun, toString(std::move(error)), ""};
  unsigned seconds =
      symbolize ? 60 : static_cast<unsigned>(hangSeconds(testCase));
  ScratchFolder scratch;
  std::string input = scratch.path("input" + extensionOf(testCase.format));
  if (Error error = writeFile(input, testCase.encode()))
    return {Result::NotRun, toString(std::move(error)), ""};
  if (testCase.format == Format::SPIRV)
    return execute(translate, {"--deserialize-spirv", input, "-o", "/dev/null"},
                   seconds, symbolize);
  if (roundTrip == "spirv")
    return execute(translate,
                   {"--no-implicit-module", "--test-spirv-roundtrip", input},
                   seconds, symbolize);
  Pipeline pipeline = testCase.pipeline;
  if (roundTrip == "custom")
    pipeline = {{}, pipeline.flags & Pipeline::AllowUnregistered};
  auto runOpt = [&](const std::string &from, const std::string &to) {
    std::vector<std::string> arguments = pipeline.arguments();
    llvm::append_values(arguments, "--mlir-disable-threading", from, "-o", to);
    return execute(opt, arguments, seconds, symbolize);
  };
  if (roundTrip != "custom")
    return runOpt(input, "/dev/null");
  std::string printed = scratch.path("printed.mlir");
  Result first = runOpt(input, printed);
  return first.kind == Result::Passes ? runOpt(printed, "/dev/null") : first;
}

std::optional<Fault> ExternalTool::findFault(const Case &testCase,
                                             Symbolizer &symbolizer) const {
  if (run(testCase).kind != Result::Crashes)
    return std::nullopt;
  Result result = run(testCase, "", /*symbolize=*/true);
  // The tool has no probe. A crash that needs no pass is the parser's, unless
  // the verifier is on the stack.
  Stage stage = Stage::Pass;
  if (testCase.pipeline.steps.empty() ||
      run({testCase.format, {{}, testCase.pipeline.flags}, testCase.body})
              .kind == Result::Crashes)
    stage = StringRef(result.log).contains("mlir::verify(") ? Stage::Verify
                                                            : Stage::Parse;
  int signal = 1;
  while (signal < 32 && result.detail != strsignal(signal))
    ++signal;
  Fault fault = readCrashLog(("\nmlirfuzz: cause signal\nmlirfuzz: stage " +
                              stageName(stage) + "\nmlirfuzz: signal " +
                              Twine(signal) + "\n" + result.log)
                                 .str(),
                             symbolizer);
  // A stripped tool has only addresses to tell its crashes apart.
  if (fault.blamed.function.empty())
    fault.signature += "|" + label + "|" + result.crashKey();
  return fault;
}

std::string ExternalTool::Result::summary() const {
  static constexpr const char *words[] = {"passes", "error", "crash", "hang",
                                          "not run"};
  return words[kind] + (kind == Passes || kind == Hangs || detail.empty()
                            ? ""
                            : ": " + detail);
}

std::string ExternalTool::Result::crashKey() const {
  if (kind != Crashes)
    return "";
  // Address randomization leaves the last three digits of an address alone. The
  // first frames are the crash handler's.
  static const llvm::Regex frame(
      "^ *#?[0-9]+ .*0x[0-9a-f]{9,13}([0-9a-f]{3})( |$)");
  std::string key =
      detail +
      StringRef(log).split("Assertion `").second.split('\n').first.str();
  size_t count = 0;
  SmallVector<StringRef> match;
  for (StringRef line : llvm::split(log, '\n'))
    if (frame.match(line, &match) && count++ < 9)
      key += match[1];
  return key;
}

} // namespace mlirfuzz
