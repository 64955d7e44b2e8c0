#include "mlirfuzz/Report/Report.h"

#include "Page.h"

#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"

#include "mlirfuzz/Report/Log.h"
#include "llvm/Support/Base64.h"

namespace mlirfuzz {

/// What cannot be shown as it is comes as the command that writes it.
static std::string commandThatWrites(const Case &testCase, StringRef file) {
  std::string text = ("echo " + llvm::encodeBase64(testCase.encode()) +
                      " | base64 -d > " + file + "\n")
                         .str();
  if (const std::optional<Assembly> &assembly =
          infoOf(testCase.format).assembly)
    if (auto lines =
            llvm::expectedToOptional(assembly->disassemble(testCase.body)))
      for (StringRef line : llvm::split(StringRef(*lines).trim(), '\n'))
        text += "# " + printable(line) + "\n";
  return text;
}

static StringRef caveatOf(const Finding &finding) {
  const ToolResult *stock = finding.stockResult();
  if (!stock || stock->verdict > Verdict::Rejects ||
      !finding.fault.activity.oracle.empty())
    return "";
  switch (finding.fault.failure.kind) {
  case Kind::UndefinedBehavior:
    return "This shows only in a build with UndefinedBehaviorSanitizer.";
  case Kind::MemoryError:
  case Kind::Signal:
  case Kind::Leak:
  case Kind::OutOfMemory:
    return "A release build does not show this. Use one with assertions and "
           "AddressSanitizer.";
  default:
    return "A release build does not show this. Use one with assertions.";
  }
}

ReportEntry ReportEntry::load(const Store &store, Finding finding) {
  ReportEntry entry{std::move(finding)};
  entry.stack = tidyLog(printable(store.loadStack(entry.finding.id)));
  entry.caveat = caveatOf(entry.finding);
  if (entry.finding.fault.isWrongCode() && entry.finding.reduced.isDone)
    entry.test = printable(
        llvm::expectedToOptional(
            readFile(store.path(entry.finding.id, Store::kRunnerTest)))
            .value_or(""));
  Store::Which which = Store::Reduced;
  std::optional<Case> testCase;
  if (entry.finding.reduced.isDone)
    testCase = store.loadCase(entry.finding, which);
  if (!testCase)
    testCase = store.loadCase(entry.finding, which = Store::Original);
  if (!testCase)
    return entry;
  entry.file = Store::fileName(which, *testCase);
  entry.reproducer = testCase->encode();
  entry.isEncoded = !infoOf(testCase->format).isText() ||
                    printable(entry.reproducer) != entry.reproducer;
  if (entry.isEncoded)
    entry.reproducer = commandThatWrites(*testCase, entry.file);
  entry.command = toShell(
      commandLineFor(*testCase, entry.finding.fault.activity), entry.file);
  return entry;
}

std::string describeMain(const Finding &finding) {
  return finding.onMain.revision.empty() && !fuzzesUpstream()
             ? ""
             : finding.onMain.summary();
}

std::vector<std::string> tagsOf(const Finding &finding) {
  std::vector<std::string> tags;
  if (finding.comparison.state != Comparison::NotCompared)
    tags.push_back("baseline: " + nameOf(finding.comparison.state).str());
  if (const ToolResult *stock = finding.stockCrash())
    tags.push_back(
        ("crashes stock " + Twine(stock->crashes) + "/" + Twine(stock->runs))
            .str());
  if (!finding.onMain.revision.empty())
    tags.emplace_back(finding.onMain.tag());
  for (auto [holds, tag] :
       {std::pair(!finding.fault.activity.hadValidInput(), "invalid IR"),
        {finding.runner.state == RunnerResult::Shows, "shown by mlir-runner"},
        {finding.fault.isDisputed(), "disputed"},
        {finding.isTestOnly, "test-only"},
        {finding.isDismissable(), "implausible"},
        {finding.isFlaky(), "flaky"}})
    if (holds)
      tags.emplace_back(tag);
  return tags;
}

Expected<std::vector<Finding>> writeReports(const Folder &folder) {
  Store store = folder.store();
  std::vector<Finding> findings = store.loadAll();
  llvm::StringMap<std::vector<const Finding *>> groups;
  for (const Finding &finding : findings)
    groups[finding.rank.group].push_back(&finding);
  std::vector<ReportEntry> entries;
  for (const Finding &finding : findings) {
    entries.push_back(ReportEntry::load(store, finding));
    Error error = store.update(
        finding.id, [&](Finding &stored) { stored.rank = finding.rank; });
    if (error || (error = writeFile(store.path(finding.id, "report.md"),
                                    renderMarkdown(entries.back(),
                                                   groups[finding.rank.group]),
                                    Durability::Unsynced)))
      return error;
  }
  auto path = [&](StringRef name) { return joinPath(folder.report(), name); };
  llvm::json::Value reach = measureReach(folder, findings);
  Expected<std::string> page = renderPage(entries, reach);
  Error error = page ? makeFolder(folder.report()) : page.takeError();
  if (error || (error = writeFile(path("index.html"), *page)) ||
      (error = writeJSON(path("coverage.json"), reach)) ||
      (error = writeJSON(path("findings.json"), findings)) ||
      (error = writeJSON(path("findings.sarif"), renderSARIF(findings))) ||
      (error = syncAll(folder.path())))
    return error;
  return findings;
}

} // namespace mlirfuzz
