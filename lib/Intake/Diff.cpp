#include "mlirfuzz/Intake/Diff.h"

#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlirfuzz {

bool isCode(StringRef line) {
  return !line.trim().empty() && !line.trim().starts_with("//");
}

bool FilePatch::changesCode() const {
  for (const std::vector<Hunk> &hunks : commits)
    for (const Hunk &hunk : hunks)
      for (StringRef line : hunk.lines)
        if (line[0] != ' ' && isCode(line.drop_front()))
          return true;
  return false;
}

/// The path in a line that starts with `---` or `+++`.
static std::string pathIn(StringRef line) {
  StringRef path = line.drop_front(4).split('\t').first.trim().trim('"');
  if (!path.consume_front("a/"))
    path.consume_front("b/");
  return path == "/dev/null" ? "" : path.str();
}

/// Takes the hunk at the start of `rest`.
static Expected<Hunk> takeHunk(ArrayRef<StringRef> &rest, StringRef path) {
  static const llvm::Regex header(
      "^@@ -([0-9]{1,9})(,([0-9]{1,9}))? \\+([0-9]{1,9})(,([0-9]{1,9}))? @@");
  StringRef first = rest.consume_front();
  auto damaged = [&] {
    return createStringError("the diff of " + path +
                             " is cut short or was edited, at '" + clip(first) +
                             "'; make it again");
  };
  SmallVector<StringRef> match;
  if (!header.match(first, &match))
    return damaged();
  auto number = [&](size_t group) {
    int64_t value = 1;
    match[group].getAsInteger(10, value);
    return value;
  };
  int64_t oldLeft = number(3), newLeft = number(6);
  // An empty side has the number of the line before it.
  Hunk hunk{size_t(number(1) + !oldLeft), size_t(number(4) + !newLeft)};
  while (oldLeft > 0 || newLeft > 0) {
    // Editors remove the space of an empty line, and empty lines at the end.
    if (rest.empty() && oldLeft == newLeft && oldLeft < 3)
      break;
    StringRef line = rest.empty() ? "?" : rest.consume_front();
    if (line.empty())
      line = " ";
    if (line[0] == '\\')
      continue;
    oldLeft -= line[0] != '+';
    newLeft -= line[0] != '-';
    if (!StringRef(" +-").contains(line[0]) || oldLeft < 0 || newLeft < 0)
      return damaged();
    hunk.lines.emplace_back(line);
  }
  // More changes than the header counts would be lost.
  if (!rest.empty() &&
      (rest[0].starts_with("+") ||
       (rest[0].starts_with("-") && !rest[0].starts_with("--"))))
    return damaged();
  if (!rest.empty() && rest[0].starts_with("\\"))
    rest.consume_front();
  return hunk;
}

Expected<std::vector<FilePatch>> parseDiff(StringRef bytes) {
  static const llvm::Regex colour("\x1b\\[[0-9;]*m");
  std::string text = cleanText(bytes);
  if (StringRef(text).contains('\x1b'))
    text = replaceMatches(text, colour, "");
  SmallVector<StringRef> lines;
  StringRef(text).rtrim('\n').split(lines, '\n');

  std::vector<FilePatch> patches;
  llvm::StringMap<size_t> indexOfPath;
  for (ArrayRef<StringRef> rest = lines; rest.size() > 2;) {
    const char *start = rest[0].data();
    if (!rest[0].starts_with("--- ") || !rest[1].starts_with("+++ ") ||
        !rest[2].starts_with("@@")) {
      rest.consume_front();
      continue;
    }
    std::string oldPath = pathIn(rest.consume_front());
    std::string newPath = pathIn(rest.consume_front());
    // A later commit goes on with the file under its latest name.
    size_t index =
        indexOfPath.contains(oldPath) ? indexOfPath[oldPath] : patches.size();
    if (index == patches.size())
      patches.push_back({oldPath});
    if (!newPath.empty())
      indexOfPath[newPath] = index;
    FilePatch &patch = patches[index];
    patch.newPath = newPath;
    std::vector<Hunk> &hunks = patch.commits.emplace_back();
    while (!rest.empty() && rest[0].starts_with("@@"))
      if (Error error =
              takeHunk(rest, patch.path()).moveInto(hunks.emplace_back()))
        return error;
    patch.text.append(start,
                      rest.empty() ? lines.back().end() : rest[0].data());
  }
  return patches;
}

} // namespace mlirfuzz
