// SARIF as GitHub's code scanning reads it. That makes an alert of each result,
// even of a suppressed one, and closes the alerts that a later file lacks.

#include "mlirfuzz/Report/Report.h"

#include "mlirfuzz/Symbols/Frame.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlirfuzz {

using llvm::json::Array;
using llvm::json::Object;

static Object text(const Twine &words) { return Object{{"text", words.str()}}; }

static std::string uriOf(StringRef file) {
  file = withinRepository(file);
  std::string uri = file.starts_with("/") ? "file://" : "";
  for (char c : file)
    uri += llvm::isAlnum(c) || StringRef("/-._~+").contains(c)
               ? std::string(1, c)
               : "%" + llvm::toHex(StringRef(&c, 1));
  return uri;
}

static Object ruleOf(const Failure &failure) {
  return Object{
      {"id", failure.name},
      {"shortDescription", text("Fault found by fuzzing: " + failure.name)},
      {"fullDescription",
       text("An input makes this code fail with a fault of the kind '" +
            failure.name +
            "'. The input has been replayed in a fresh process.")},
      {"help",
       text(
           "The message ends with the finding's id. In the campaign folder, "
           "findings/ID/report.md has the input, the command and the stack.")}};
}

static Object resultOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  // Without a source file, the place is the input.
  std::string file = fault.blame.line ? fault.blame.file
                                      : "findings/" + finding.id + "/original" +
                                            finding.extension;
  Object place{{"artifactLocation", Object{{"uri", uriOf(file)}}},
               {"region",
                Object{{"startLine", std::max<int64_t>(fault.blame.line, 1)}}}};
  return Object{
      {"ruleId", fault.failure.name},
      {"level", fault.activity.hadValidInput() && !finding.isTestOnly
                    ? "error"
                    : "warning"},
      {"message", text(fault.title + " (" + finding.id + ")")},
      {"locations", Array{Object{{"physicalLocation", std::move(place)}}}},
      {"partialFingerprints",
       Object{{"mlirfuzz/v1", finding.id},
              {"primaryLocationLineHash", finding.id + ":1"}}},
      {"properties",
       Object{{"group", finding.rank.group},
              {"trigger", describeTrigger(finding.reduced.oddities)},
              {"status", nameOf(finding.mark.status)},
              {"baseline", nameOf(finding.comparison.state)},
              {"main", nameOf(finding.onMain.state)}}}};
}

llvm::json::Value renderSARIF(ArrayRef<Finding> findings) {
  std::set<std::string> kinds;
  Array results, rules;
  for (const Finding &finding : findings) {
    // After a comparison, alerts are only for what concerns the change.
    if (!finding.isOpen() ||
        (finding.comparison.state != Comparison::NotCompared &&
         !finding.comparison.concernsChange()))
      continue;
    if (kinds.insert(finding.fault.failure.name).second)
      rules.push_back(ruleOf(finding.fault.failure));
    results.push_back(resultOf(finding));
  }
  Object driver{{"name", "mlirfuzz"},
                {"version", MLIRFUZZ_VERSION},
                {"rules", std::move(rules)}};
  return Object{
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Array{Object{{"tool", Object{{"driver", std::move(driver)}}},
                            {"results", std::move(results)}}}}};
}

} // namespace mlirfuzz
