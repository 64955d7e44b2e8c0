// Inlines the files of share/report/, and the data that its data.js reads.

#include "Page.h"

#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Filter.h"
#include "mlirfuzz/Triage/Ranking.h"

#include "llvm/Support/Path.h"

#include <charconv>

namespace json = llvm::json;

namespace mlirfuzz {

namespace {
/// Keeps each distinct line once. Findings have most of their frames in common,
/// and a report repeats the other texts of its finding.
class LineTable {
public:
  /// The numbers of the lines of `text`, in base 36 and in runs: "4-6,2".
  std::string add(StringRef text);

  json::Array lines;

private:
  llvm::StringMap<size_t> numbers;
};
} // namespace

static std::string base36(size_t number) {
  std::array<char, 16> digits;
  return {
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), number, 36)
          .ptr};
}

std::string LineTable::add(StringRef text) {
  SmallVector<std::pair<size_t, size_t>> runs;
  for (StringRef line : llvm::split(text, '\n')) {
    auto [entry, isNew] = numbers.try_emplace(line, lines.size());
    if (isNew)
      lines.push_back(printable(line));
    if (!runs.empty() && runs.back().second + 1 == entry->second)
      ++runs.back().second;
    else
      runs.emplace_back(entry->second, entry->second);
  }
  std::string written;
  for (auto [first, last] : runs)
    written += (written.empty() ? "" : ",") + base36(first) +
               (first == last ? "" : "-" + base36(last));
  return written;
}

/// What the table shows of a finding, and the filters ask.
static json::Object indexRowOf(const Finding &finding) {
  json::Object facets;
  for (const auto &[facet, values] : facetsOf(finding))
    if (!values.empty())
      facets[facet] = values;
  json::Object row{{"id", finding.id},
                   {"group", finding.rank.group},
                   {"title", finding.fault.title},
                   {"hits", finding.hits},
                   {"tags", tagsOf(finding)},
                   {"facets", std::move(facets)}};
  if (finding.mark.status != Status::New)
    row["status"] = nameOf(finding.mark.status);
  if (std::string trigger = describeTrigger(finding.reduced.oddities);
      !trigger.empty())
    row["trigger"] = trigger;
  if (Pile pile = pileOf(finding))
    row["pile"] = pile.description;
  // For other culprits, the frame is only where the fault shows.
  if (const Blame &blame = finding.fault.blame;
      blame.line && blame.sort == Culprit::Function)
    row["place"] = llvm::sys::path::filename(blame.location()).str();
  return row;
}

/// What only an open finding and the search need.
static json::Object textsOf(const ReportEntry &entry,
                            ArrayRef<const Finding *> related,
                            LineTable &table) {
  const Finding &finding = entry.finding;
  const Activity &activity = finding.fault.activity;
  json::Object texts;
  auto add = [&](StringRef name, StringRef text) {
    if (!text.empty())
      texts[name] = table.add(text);
  };
  // This comes first, so that its new lines are one run.
  add("report", renderMarkdown(entry, related));
  add(entry.isEncoded ? "encoded" : "reproducer", entry.reproducer);
  add("file", entry.file);
  add("command", entry.command);
  add("caveat", entry.caveat);
  add("stack", entry.stack);
  add("test", entry.test);
  add("excerpt", finding.excerpt);
  add("formerId", finding.formerId);
  add("message", finding.fault.failure.message);
  add("function", finding.fault.blame.function);
  add("location", finding.fault.blame.location());
  add("stage", activity.stageName());
  add("form", activity.form);
  add("pattern", activity.pattern);
  add("op", activity.op);
  add("url", finding.mark.url);
  add("note", finding.mark.note);
  add("main", describeMain(finding));
  add("before", finding.comparison.before);
  add("runner", finding.runner.detail);
  add("groupedBy", llvm::join(finding.rank.groupedBy, ", "));
  std::vector<std::string> tools;
  for (const auto &[tool, result] : summariesOf(finding.tools))
    tools.push_back((Twine(tool) + ": " + result).str());
  add("tools", llvm::join(tools, "\n"));
  return texts;
}

/// JSON for a script element, which only "</" and "<!" could end or upset.
static std::string embed(const json::Value &data) {
  std::string text;
  llvm::raw_string_ostream(text) << data;
  return replaceAll(replaceAll(text, "</", "\\u003c/"), "<!", "\\u003c!");
}

static Expected<std::string> readPart(StringRef name) {
  return readFile(installedPath("share/mlirfuzz/report/" + name));
}

/// Replaces each {{NAME}} of page.html with that data, or else with that file.
static Expected<std::string>
assemble(const llvm::StringMap<std::string> &data) {
  Expected<std::string> frame = readPart("page.html");
  if (!frame)
    return frame;
  std::string page;
  for (StringRef rest = *frame; !rest.empty();) {
    auto [literal, marked] = rest.split("{{");
    page += literal;
    if (marked.empty())
      break;
    StringRef name;
    std::tie(name, rest) = marked.split("}}");
    Expected<std::string> part =
        data.contains(name) ? data.at(name) : readPart(name);
    if (!part)
      return part;
    page += *part;
  }
  return page;
}

Expected<std::string> renderPage(ArrayRef<ReportEntry> entries,
                                 const json::Value &reach) {
  llvm::StringMap<std::vector<const Finding *>> groups;
  for (const ReportEntry &entry : entries)
    groups[entry.finding.rank.group].push_back(&entry.finding);
  json::Array facets, index, records;
  for (const Facet &facet : allFacets())
    facets.push_back(facet.name);
  LineTable table;
  for (const ReportEntry &entry : entries) {
    index.push_back(indexRowOf(entry.finding));
    records.push_back(textsOf(entry, groups[entry.finding.rank.group], table));
  }
  llvm::StringMap<std::string> data;
  data["index"] = embed(json::Object{{"facets", std::move(facets)},
                                     {"findings", std::move(index)}});
  data["reach"] = embed(reach);
  data["texts"] = embed(json::Object{{"lines", std::move(table.lines)},
                                     {"records", std::move(records)}});
  return assemble(data);
}

} // namespace mlirfuzz
