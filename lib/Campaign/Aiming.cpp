#include "mlirfuzz/Campaign/Aiming.h"

#include "NamedInChange.h"

#include "mlirfuzz/Campaign/Launch.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/EdgeSources.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

#include <map>
#include <ranges>

namespace mlirfuzz {

/// How many lines of C++ without code of their own may lie between a changed
/// line and the one that stands for it.
static constexpr unsigned kReach = 4;
/// The ops that are named this near to a change are taken to concern it.
static constexpr unsigned kContextLines = 80;

namespace {
/// One changed file, with its code in the harness.
class FileCode {
public:
  FileCode(const Change::Source &source, const EdgeSources &program);

  /// Adds to `aiming`. Returns the text that says what the change is about.
  std::string addTo(Aiming &aiming) const;

private:
  /// The line with code that stands for `line`; 0 if none does.
  unsigned standIn(unsigned line) const;

  const Change::Source &source;
  const EdgeSources &program;
  /// From 1.
  SmallVector<StringRef, 0> text{""};
  std::map<unsigned, llvm::SetVector<uint32_t>> edgesOfLine;
  /// The first and the last line of each compiled function.
  std::map<uint32_t, std::pair<unsigned, unsigned>> functions;
};
} // namespace

FileCode::FileCode(const Change::Source &source, const EdgeSources &program)
    : source(source), program(program) {
  StringRef(source.text.after).split(text, '\n');
  for (auto [line, edge, function] : program.codeOf(source.frameName)) {
    // The code of a closing brace is the clean-up of several ways out.
    if (line < text.size() && !text[line].trim(" \t\r{}();").empty())
      edgesOfLine[line].insert(edge);
    auto &[first, last] =
        functions.try_emplace(function, line, line).first->second;
    first = std::min(first, line);
    last = std::max(last, line);
  }
}

unsigned FileCode::standIn(unsigned line) const {
  auto search = [&](int step) -> unsigned {
    for (unsigned at = line, skipped = 0;
         at && at < text.size() && skipped <= kReach; at += step) {
      if (edgesOfLine.contains(at))
        return at;
      if (text[at].starts_with("#include") ||
          (text[at].starts_with("}") && (step > 0 || at != line)))
        break;
      skipped += isCode(text[at]);
    }
    return 0;
  };
  // At the end of a function there is no line after.
  unsigned after = search(1);
  bool isInFunction = llvm::any_of(functions, [&](auto &entry) {
    return entry.second.first <= line && line <= entry.second.second;
  });
  return after || !isInFunction ? after : search(-1);
}

std::string FileCode::addTo(Aiming &aiming) const {
  std::map<unsigned, int64_t> changed;
  for (unsigned line : source.text.changedLines)
    if (unsigned code = standIn(line);
        code && changed.try_emplace(code, aiming.lines.size()).second)
      aiming.lines.push_back({source.path, code});
  if (changed.empty() && source.changesCode)
    aiming.withoutCode.push_back(source.path);

  std::string about = source.path + "\n";
  llvm::BitVector inChangedFunction(text.size());
  for (const auto &[entry, lines] : functions)
    if (auto next = changed.lower_bound(lines.first);
        next != changed.end() && next->first <= lines.second &&
        lines.second < text.size()) {
      inChangedFunction.set(lines.first, lines.second + 1);
      about += program.functionOf(program.edges()[entry]) + "\n";
    }

  // Without a line that has code, such as for a table, what is near will do.
  std::vector<unsigned> centres = source.text.changedLines;
  llvm::append_range(centres, llvm::make_first_range(changed));
  std::map<uint32_t, Aim::Edge> edges;
  for (unsigned line = 1; line < text.size() && !centres.empty(); ++line) {
    double distance =
        std::ranges::min(centres | std::views::transform([&](unsigned centre) {
                           return std::abs(double(centre) - line);
                         }));
    if (distance <= (inChangedFunction[line] ? kContextLines : 0) &&
        isCode(text[line]))
      about += text[line].str() + "\n";
    auto code = edgesOfLine.find(line);
    if (code == edgesOfLine.end())
      continue;
    double value =
        changed.contains(line) ? closeness::kChangedLine
        : inChangedFunction[line]
            ? closeness::kChangedFunction * (1 + 1 / (1 + distance / 10))
            : closeness::kChangedFunction / 2 / (1 + distance / 50);
    for (uint32_t index : code->second) {
      Aim::Edge &edge = edges.try_emplace(index, index, 0).first->second;
      edge.closeness = std::max(edge.closeness, value);
      if (changed.contains(line))
        edge.lines.push_back(changed[line]);
    }
  }
  llvm::append_range(aiming.aim.edges, llvm::make_second_range(edges));
  return about;
}

Expected<Aiming> aimAt(const Change &change) {
  Expected<EdgeSources> program =
      EdgeSources::open(installedPath("bin/mlirfuzz-libfuzzer"));
  if (!program)
    return program.takeError();
  Aiming aiming;
  NamedInChange named;
  for (const Change::Source &source : change.sources)
    named.add(source.path, FileCode(source, *program).addTo(aiming));
  aiming.aim.ops.assign_range(named.ops);
  aiming.aim.dialects.assign_range(named.dialects);
  aiming.aim.passes.assign_range(named.passes);
  aiming.targets = named.targets(availableTargets());
  return aiming;
}

} // namespace mlirfuzz
