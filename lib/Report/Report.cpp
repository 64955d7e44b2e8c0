#include "mlirfuzz/Report/Report.h"

#include "mlirfuzz/Case/SPIRV.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/ExternalTool.h"

#include "llvm/Support/Base64.h"

namespace json = llvm::json;

namespace mlirfuzz {

Expected<Dossier> Dossier::load(const Store &store, Finding finding) {
  Expected<Case> testCase = store.loadReduced(finding);
  Expected<std::string> stack =
      testCase ? readFile(store.path(finding.id, "stack.txt"))
               : testCase.takeError();
  if (!stack)
    return stack.takeError();
  std::string file = (finding.finished ? "reduced" : "original") +
                     extensionOf(testCase->format).str();
  std::string text = testCase->encode();
  // What cannot be shown as it is comes as the command that writes it.
  if (testCase->format != Format::Text || printable(text) != text) {
    text = "echo " + llvm::encodeBase64(text) + " | base64 -d > " + file + "\n";
    if (testCase->format == Format::SPIRV)
      if (auto assembly =
              llvm::expectedToOptional(disassembleSPIRV(testCase->body)))
        for (StringRef line : llvm::split(StringRef(*assembly).trim(), '\n'))
          text += "# " + printable(line) + "\n";
  }
  std::string command = commandFor(*testCase, file, finding.roundTrip());
  return Dossier{std::move(finding), file, text, command, printable(*stack)};
}

/// One page that needs nothing else.
static Expected<std::string> renderHTML(ArrayRef<Dossier> dossiers,
                                        const json::Value &reach) {
  Expected<std::string> page =
      readFile(installedPath("share/mlirfuzz/report.html"));
  if (!page)
    return page;
  json::Array rows;
  for (const Dossier &dossier : dossiers) {
    rows.push_back(dossier.finding);
    json::Value &row = rows.back();
    (*row.getAsObject())["reproducer"] = dossier.reproducer;
    (*row.getAsObject())["command"] = dossier.command;
    (*row.getAsObject())["stack"] = dossier.stack;
  }
  std::string data;
  llvm::raw_string_ostream(data) << json::Value(
      json::Object{{"findings", std::move(rows)}, {"reach", reach}});
  // The data stands in a script element, which only a '<' could end.
  return replaceAll(*page, "DATA_AS_JSON", replaceAll(data, "<", "\\u003c"));
}

Expected<std::vector<Finding>> writeReports(const Folder &folder) {
  Store store = folder.store();
  Expected<std::vector<Finding>> findings = store.loadAll();
  if (!findings)
    return findings;
  llvm::StringMap<std::vector<const Finding *>> groups;
  for (const Finding &finding : *findings)
    groups[finding.group].push_back(&finding);
  std::vector<Dossier> dossiers;
  for (const Finding &finding : *findings) {
    if (Error error = store.update(finding.id, [&](Finding &stored) {
          stored.group = finding.group;
          stored.score = finding.score;
        }))
      return error;
    if (Error error =
            Dossier::load(store, finding).moveInto(dossiers.emplace_back()))
      return error;
    if (Error error =
            writeFile(store.path(finding.id, "report.md"),
                      renderMarkdown(dossiers.back(), groups[finding.group])))
      return error;
  }
  auto path = [&](StringRef name) { return joinPath(folder.report(), name); };
  Expected<json::Value> reach = measureReach(folder);
  Expected<std::string> page =
      reach ? renderHTML(dossiers, *reach) : reach.takeError();
  Error error = page ? makeFolder(folder.report()) : page.takeError();
  if (error || (error = writeFile(path("index.html"), *page)) ||
      (error = writeJSON(path("coverage.json"), *reach)) ||
      (error = writeJSON(path("findings.json"), *findings)) ||
      (error = writeJSON(path("findings.sarif"), renderSARIF(*findings))))
    return error;
  return findings;
}

} // namespace mlirfuzz
