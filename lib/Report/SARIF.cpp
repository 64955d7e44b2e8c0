#include "mlirfuzz/Report/Report.h"

#include <set>

using llvm::json::Array;
using llvm::json::Object;

namespace mlirfuzz {

static Object resultOf(const Finding &finding) {
  // Without a source file, the place is the input.
  Object place{
      {"artifactLocation",
       Object{{"uri", finding.line ? finding.file
                                   : "findings/" + finding.id + "/original" +
                                         finding.extension}}}};
  if (finding.line)
    place["region"] = Object{{"startLine", finding.line}};
  Object result{
      {"ruleId", finding.kind},
      {"level", finding.validInput && !finding.testOnly ? "error" : "warning"},
      {"message", Object{{"text", finding.title}}},
      {"locations", Array{Object{{"physicalLocation", std::move(place)}}}},
      {"partialFingerprints", Object{{"mlirfuzz/v1", finding.id}}},
      {"properties",
       Object{{"group", finding.group}, {"status", finding.status}}}};
  if (!finding.isOpen())
    result["suppressions"] =
        Array{Object{{"kind", "external"}, {"justification", finding.status}}};
  return result;
}

llvm::json::Value renderSARIF(ArrayRef<Finding> findings) {
  std::set<std::string> kinds;
  Array results, rules;
  for (const Finding &finding : findings) {
    if (kinds.insert(finding.kind).second)
      rules.push_back(Object{{"id", finding.kind}});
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
