// What a case does on another build or version of MLIR's tools.

#ifndef MLIRFUZZ_TRIAGE_TOOLRESULT_H
#define MLIRFUZZ_TRIAGE_TOOLRESULT_H

#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

enum class Verdict : uint8_t {
  Passes,
  Rejects,
  Crashes,
  Hangs,
  NotChecked,
  MakesWrongCode
};
ArrayRef<StringRef> namesOf(Verdict);

struct ToolResult {
  Verdict verdict = Verdict::NotChecked;
  /// The signal of a crash, the first error, or why it was not checked.
  std::string detail;
  /// How often it was run to an end, and how many of those runs crashed.
  int64_t runs = 0, crashes = 0;

  /// The program's name and version, such as "mlir-opt 19.1.7".
  std::string tool;
  /// Empty for the stock tool.
  std::string path;
  /// When it was run, in seconds since 1970; 0 if that is not known.
  double time = 0;
  /// Whether the verdict is that of the -translate program beside the tool.
  bool isOfTranslate = false;

  bool isStock() const { return path.empty(); }
  bool isFlaky() const { return crashes && crashes < runs; }
  /// Such as "crash: Aborted (4 of 10 runs)".
  std::string summary() const;

  void fields(this auto &self, auto visit) {
    visit("verdict", self.verdict);
    visit("detail", self.detail);
    visit("runs", self.runs);
    visit("crashes", self.crashes);
    visit("tool", self.tool);
    visit("path", self.path);
    visit("time", self.time);
    visit("of_translate", self.isOfTranslate);
  }
};

/// What mlir-runner makes of the stand-alone test of wrong code.
struct RunnerResult {
  enum State : uint8_t {
    NotRun,
    /// It prints what is right without the pass, and something else with it.
    Shows,
    /// It prints what is right in both ways, as it may for poison.
    Hides,
    /// It does not print what is right even without the pass.
    LoweringIsWrong
  };
  State state = NotRun;
  /// A sentence, with what was printed; empty if nobody has tried.
  std::string detail;

  void fields(this auto &self, auto visit) {
    visit("state", self.state);
    visit("detail", self.detail);
  }
};
ArrayRef<StringRef> namesOf(RunnerResult::State);

/// The summary of each result by its tool. Tools of one name and version also
/// get their paths.
std::map<std::string, std::string> summariesOf(ArrayRef<ToolResult> results);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_TOOLRESULT_H
