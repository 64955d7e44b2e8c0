// Version 1 has some facts only in the words of its texts. Those words are
// spelled out here as it wrote them, whatever today's are.

#include "Version1.h"

#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

static Symptom symptomOf(const Fault &fault) {
  StringRef key = fault.blame.failureKey, message = fault.failure.message;
  if (key.starts_with("cast to "))
    return Symptom::BadCast;
  if (key == "bad pointer")
    return Symptom::BadPointer;
  if (key.contains("EmptyKey"))
    return Symptom::ReservedKey;
  if (message == "SIGFPE")
    return Symptom::BadDivision;
  if (message == "memory grows")
    return Symptom::Growth;
  if (message == "huge allocation" ||
      message.starts_with("SmallVector unable to grow"))
    return Symptom::HugeSize;
  if (fault.failure.kind == Kind::RoundTrip &&
      !message.contains(fault.activity.op) && !message.ends_with("differs"))
    return Symptom::SharedSyntax;
  return Symptom::None;
}

static Culprit sortOf(const Fault &fault) {
  StringRef culprit = fault.blame.culprit;
  if (culprit == shortName(fault.blame.function))
    return Culprit::Function;
  if (fault.failure.kind == Kind::RoundTrip)
    return Culprit::Op;
  if (culprit.starts_with("the folder of "))
    return Culprit::Folder;
  if (culprit.starts_with("the parser of "))
    return Culprit::OpParser;
  return culprit.starts_with("-")      ? Culprit::Pass
         : culprit.ends_with(" stage") ? Culprit::Stage
                                       : Culprit::Pattern;
}

/// Each tool was run once, and which one is stock was not stored.
static std::vector<ToolResult>
resultsOf(const std::map<std::string, std::string> &summaries,
          bool crashesStock) {
  std::vector<ToolResult> results;
  for (const auto &[tool, summary] : summaries) {
    auto [word, detail] = StringRef(summary).split(": ");
    Verdict verdict = word == "passes"  ? Verdict::Passes
                      : word == "error" ? Verdict::Rejects
                      : word == "crash" ? Verdict::Crashes
                      : word == "hang"  ? Verdict::Hangs
                                        : Verdict::NotChecked;
    results.push_back({verdict, detail.str(), verdict != Verdict::NotChecked,
                       verdict == Verdict::Crashes, tool, "unknown"});
  }
  std::string name = llvm::sys::path::filename(stockOptPath()).str() + " ";
  ToolResult *stock = nullptr;
  for (ToolResult &result : results)
    if ((result.crashes > 0) == crashesStock &&
        (StringRef(result.tool).starts_with(name) || (crashesStock && !stock)))
      stock = &result;
  if (stock)
    stock->path.clear();
  return results;
}

bool upgradeFromVersion1(const llvm::json::Value &value, Finding &finding,
                         llvm::json::Path path) {
  std::map<std::string, std::string> summaries;
  bool crashesStock = false;
  llvm::json::ObjectMapper mapper(value, path);
  if (!mapper.mapOptional("tools", summaries) ||
      !mapper.mapOptional("crashes_stock", crashesStock) ||
      !mapper.mapOptional("flaky", finding.missedReplay))
    return false;
  finding.tools = resultsOf(summaries, crashesStock);

  Fault &fault = finding.fault;
  fault.failure.symptom = symptomOf(fault);
  fault.blame.sort = sortOf(fault);
  if (fault.activity.stage == Stage::Oracle) {
    fault.activity.oracle = "round-trip";
    fault.activity.form = std::exchange(fault.activity.pass, "");
  } else if (fault.failure.kind == Kind::InvalidOutput) {
    fault.activity.oracle = "invalid-output";
  }
  return true;
}

} // namespace mlirfuzz
