#include "mlirfuzz/Report/Report.h"

#include <set>

using llvm::json::Array;
using llvm::json::Object;

namespace mlirfuzz {

static Object resultOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  std::string status = nameOf(finding.mark.status).str();
  // Without a source file, the place is the input.
  Object place{{"artifactLocation",
                Object{{"uri", fault.blame.line
                                   ? fault.blame.file
                                   : "findings/" + finding.id + "/original" +
                                         finding.extension}}}};
  if (fault.blame.line)
    place["region"] = Object{{"startLine", fault.blame.line}};
  Object result{
      {"ruleId", finding.fault.failure.name},
      {"level", fault.activity.hadValidInput() && !finding.isTestOnly
                    ? "error"
                    : "warning"},
      {"message", Object{{"text", fault.title}}},
      {"locations", Array{Object{{"physicalLocation", std::move(place)}}}},
      {"partialFingerprints", Object{{"mlirfuzz/v1", finding.id}}},
      {"properties",
       Object{{"group", finding.rank.group}, {"status", status}}}};
  if (!finding.isOpen())
    result["suppressions"] =
        Array{Object{{"kind", "external"}, {"justification", status}}};
  return result;
}

llvm::json::Value renderSARIF(ArrayRef<Finding> findings) {
  std::set<std::string> kinds;
  Array results, rules;
  for (const Finding &finding : findings) {
    if (kinds.insert(finding.fault.failure.name).second)
      rules.push_back(Object{{"id", finding.fault.failure.name}});
    results.push_back(resultOf(finding));
  }
  Object driver{{"name", "mlirfuzz"},
                {"version", MLIRFUZZ_VERSION},
                {"rules", std::move(rules)}};
  return Object{
      {"version", "2.1.0"},
      {"runs", Array{Object{{"tool", Object{{"driver", std::move(driver)}}},
                            {"results", std::move(results)}}}}};
}

} // namespace mlirfuzz
