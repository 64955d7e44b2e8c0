// Another build or version of mlir-opt, or a program like it.

#ifndef MLIRFUZZ_TRIAGE_EXTERNALTOOL_H
#define MLIRFUZZ_TRIAGE_EXTERNALTOOL_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Fault/Fault.h"
#include "mlirfuzz/Symbols/Symbolizer.h"
#include "mlirfuzz/Triage/ToolResult.h"

namespace mlirfuzz {

class Replayer;

class ExternalTool {
public:
  /// `program` is a path, or a name on PATH. Translations go to the program
  /// beside it that has "translate" for "opt" in its name.
  static Expected<ExternalTool> open(StringRef program);
  /// The installed mlir-opt that the overlay is built on.
  static Expected<ExternalTool> stock();

  /// The program's name and version, such as "mlir-opt 19.1.7".
  StringRef name() const { return label; }

  StringRef program() const { return opt; }
  /// Whether its --version says so.
  bool hasAssertions() const { return assertions; }
  Error checkHasPasses(const Pipeline &pipeline) const;

  struct Run {
    ToolResult result;
    int signal = 0;
    std::string log, output;

    /// Equal for two crashes of one tool at the same place; empty for no crash.
    std::string crashKey() const;
  };
  /// Runs the case once, as it shows a fault during `activity`.
  Run run(const Case &testCase, const Activity &activity = {}) const;

  enum Extra : uint8_t { Nothing, Symbolize, KeepOutput };
  /// Runs `calls` on the case's input.
  Run runCalls(const CommandLine &calls, const Case &testCase,
               Extra extra = Nothing) const;

  /// Runs the case as often as it takes to say how often `fault` crashes this
  /// tool.
  ToolResult confirm(const Case &testCase, const Fault &fault) const;

  /// Whether this tool makes wrong code of the case, as `replayer` sees its
  /// output.
  ToolResult checkResults(const Case &testCase, Replayer &replayer) const;

  /// The fault of a case that crashes this tool; none if it does not do so
  /// again.
  std::optional<Fault> diagnose(const Case &testCase,
                                Symbolizer &symbolizer) const;

  bool isSourceOf(const ToolResult &result) const;
  /// Whether one of `results` is a verdict of this very build.
  bool hasJudged(ArrayRef<ToolResult> results) const;

private:
  ExternalTool() = default;
  /// `result`, as one of this tool from just now.
  ToolResult sign(ToolResult result) const;

  std::string opt, translate, label;
  /// Empty for the stock tool.
  std::string path;
  /// Results from before this time may be of another build.
  double currentSince = 0;
  /// What was not checked before this time is tried again.
  double openedAt = 0;
  bool assertions = false;
  std::optional<PassCatalog> passes;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_EXTERNALTOOL_H
