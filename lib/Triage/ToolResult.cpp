#include "mlirfuzz/Triage/ToolResult.h"

#include "mlirfuzz/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Verdict) {
  static constexpr StringRef names[] = {"passes", "error",       "crash",
                                        "hang",   "not checked", "wrong code"};
  return names;
}

ArrayRef<StringRef> namesOf(RunnerResult::State) {
  static constexpr StringRef names[] = {"not-run", "shows", "hides",
                                        "lowering-is-wrong"};
  return names;
}

std::string ToolResult::summary() const {
  std::string text =
      nameOf(verdict).str() + (detail.empty() ? "" : ": " + detail);
  if (verdict == Verdict::Crashes)
    text += llvm::formatv(" ({0} of {1} runs)", crashes, runs);
  return text;
}

std::map<std::string, std::string> summariesOf(ArrayRef<ToolResult> results) {
  std::map<std::string, std::string> summaries;
  for (const ToolResult &result : results) {
    bool hasTwin = llvm::count_if(results, [&](const ToolResult &other) {
                     return other.tool == result.tool;
                   }) > 1;
    summaries[(result.isOfTranslate
                   ? replaceAll(result.tool, "-opt", "-translate")
                   : result.tool) +
              (hasTwin && !result.isStock() ? " at " + result.path : "")] =
        result.summary();
  }
  return summaries;
}

} // namespace mlirfuzz
