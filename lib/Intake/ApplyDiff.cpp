// Applies a diff. The `patch` program would not say which lines of the result
// have changed.

#include "mlirfuzz/Intake/Diff.h"

#include "llvm/ADT/StringExtras.h"

namespace mlirfuzz {

namespace {
struct Line {
  StringRef text;
  bool isChanged = false;
};

struct Attempt {
  bool isReverse;
  /// Whether one line of context on each side may do, if it fits only one
  /// place.
  bool isLoose;

  char removed() const { return isReverse ? '+' : '-'; }
  char added() const { return isReverse ? '-' : '+'; }
};
} // namespace

using Lines = std::vector<Line>;

static Lines splitLines(StringRef text) {
  Lines lines;
  for (StringRef line : llvm::split(text, '\n'))
    lines.push_back({line});
  return lines;
}

static std::string joinLines(const Lines &lines) {
  return llvm::join(
      llvm::map_range(lines, [](auto &line) { return line.text; }), "\n");
}

/// The places from `first` on where `lines` has what `hunk` starts from.
static SmallVector<size_t> findPlaces(const Lines &lines, size_t first,
                                      ArrayRef<std::string> hunk, char added) {
  SmallVector<StringRef> wanted;
  for (StringRef line : hunk)
    if (line[0] != added)
      wanted.push_back(line.drop_front().trim());
  SmallVector<size_t> places;
  for (size_t at = first; at + wanted.size() <= lines.size(); ++at)
    if (std::equal(
            wanted.begin(), wanted.end(), lines.data() + at,
            [](StringRef a, const Line &b) { return a == b.text.trim(); }))
      places.push_back(at);
  return places;
}

static ArrayRef<std::string> withLeastContext(ArrayRef<std::string> hunk) {
  while (hunk.size() > 1 && hunk[0][0] == ' ' && hunk[1][0] == ' ')
    hunk.consume_front();
  while (hunk.size() > 1 && hunk.back()[0] == ' ' && hunk.end()[-2][0] == ' ')
    hunk.consume_back();
  return hunk;
}

/// Returns the hunk that does not fit, or null if all do.
static const Hunk *applyCommit(ArrayRef<Hunk> hunks, Attempt attempt,
                               Lines &lines) {
  Lines result;
  size_t next = 0;
  bool followsRemoval = false;
  auto keepUntil = [&](size_t end) {
    for (; next < end; ++next)
      result.emplace_back(lines[next]).isChanged |=
          std::exchange(followsRemoval, false);
  };
  int64_t shift = 0;
  for (const Hunk &hunk : hunks) {
    ArrayRef<std::string> part = hunk.lines;
    SmallVector<size_t> places = findPlaces(lines, next, part, attempt.added());
    if (places.empty() && attempt.isLoose) {
      part = withLeastContext(part);
      if ((places = findPlaces(lines, next, part, attempt.added())).size() > 1)
        return &hunk;
    }
    if (places.empty())
      return &hunk;
    auto stated =
        int64_t(attempt.isReverse ? hunk.newStart : hunk.oldStart) - 1;
    size_t place = std::ranges::min(places, {}, [&](size_t at) {
      return std::abs(int64_t(at) - stated - shift);
    });
    shift = int64_t(place) - stated;
    keepUntil(place);
    for (StringRef line : part)
      if (line[0] == ' ') {
        keepUntil(next + 1);
      } else if (line[0] == attempt.removed()) {
        followsRemoval = true;
        ++next;
      } else {
        followsRemoval = false;
        result.push_back({line.drop_front(), /*isChanged=*/true});
      }
  }
  keepUntil(lines.size());
  lines = std::move(result);
  return nullptr;
}

static const Hunk *applyAll(const FilePatch &patch, Attempt attempt,
                            Lines &lines) {
  for (const std::vector<Hunk> &hunks :
       llvm::reverse_conditionally(patch.commits, attempt.isReverse))
    if (const Hunk *misfit = applyCommit(hunks, attempt, lines))
      return misfit;
  return nullptr;
}

Expected<PatchedText> applyPatch(const FilePatch &patch, StringRef text,
                                 Presume presume) {
  // A patch that makes a file would fit before any text.
  bool isPatched =
      patch.oldPath.empty() ? !text.empty() : presume == Presume::Patched;
  const Hunk *misfit = nullptr;
  for (Attempt attempt :
       {Attempt{isPatched, false}, {!isPatched, false}, {isPatched, true}}) {
    if (patch.oldPath.empty() && attempt.isReverse != isPatched)
      continue;
    Lines before = splitLines(text);
    if (attempt.isReverse && (misfit = applyAll(patch, attempt, before)))
      continue;
    Lines after = before;
    for (Line &line : after)
      line.isChanged = false;
    if ((misfit =
             applyAll(patch, {/*isReverse=*/false, attempt.isLoose}, after)))
      continue;
    PatchedText result{joinLines(before), joinLines(after)};
    for (auto [index, line] : llvm::enumerate(after))
      if (line.isChanged)
        result.changedLines.push_back(index + 1);
    return result;
  }
  return createStringError("the hunk at line " + Twine(misfit->oldStart) +
                           " of " + patch.path() + " does not fit");
}

} // namespace mlirfuzz
