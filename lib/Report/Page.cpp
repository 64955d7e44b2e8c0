#include "Page.h"

#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"

namespace json = llvm::json;

namespace mlirfuzz {

Expected<std::string> renderPage(ArrayRef<ReportEntry> entries,
                                 const json::Value &reach) {
  Expected<std::string> page =
      readFile(installedPath("share/mlirfuzz/report.html"));
  if (!page)
    return page;
  json::Array rows;
  for (const ReportEntry &entry : entries) {
    rows.push_back(entry.finding);
    json::Object &row = *rows.back().getAsObject();
    row["reproducer"] = entry.reproducer;
    row["command"] = entry.command;
    row["stack"] = entry.stack;
    row["test"] = entry.test;
    row["on_main"] = describeMain(entry.finding);
    row["tags"] = tagsOf(entry.finding);
  }
  std::string data;
  llvm::raw_string_ostream(data) << json::Value(
      json::Object{{"findings", std::move(rows)}, {"reach", reach}});
  // The data stands in a script element, which only a '<' could end.
  return replaceAll(*page, "DATA_AS_JSON", replaceAll(data, "<", "\\u003c"));
}

} // namespace mlirfuzz
