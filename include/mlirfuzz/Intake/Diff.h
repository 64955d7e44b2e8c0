// Unified diffs: reading them, and applying them to text in memory.

#ifndef MLIRFUZZ_INTAKE_DIFF_H
#define MLIRFUZZ_INTAKE_DIFF_H

#include "mlirfuzz/Support/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace mlirfuzz {

struct Hunk {
  /// Where its header says that it starts, before and after the change.
  size_t oldStart = 0, newStart = 0;
  /// Each starts with a space, a plus or a minus.
  std::vector<std::string> lines;
};

/// All that a diff, or a series of them, does to one file.
struct FilePatch {
  /// Without git's a/ and b/. They differ if the file is renamed. The first is
  /// empty if it is made, and the second if it is deleted.
  std::string oldPath, newPath;
  /// The hunks of each commit.
  std::vector<std::vector<Hunk>> commits;
  /// Its part of the diff.
  std::string text;

  StringRef path() const { return newPath.empty() ? oldPath : newPath; }
  /// Whether it changes anything but blank lines and `//` comments.
  bool changesCode() const;
};

/// Reads the output of `diff -u`, `git diff` or `git format-patch`, with any
/// text around it.
Expected<std::vector<FilePatch>> parseDiff(StringRef text);

/// Whether a line of C++ has more than spaces and a `//` comment.
bool isCode(StringRef line);

struct PatchedText {
  std::string before, after;
  /// The lines of `after` that are new, or that follow removed ones; from 1.
  std::vector<unsigned> changedLines;
};

/// What to assume of a text until the patch shows otherwise.
enum class Presume : uint8_t { Unpatched, Patched };

/// Gives both versions of `text`, which may be either. Hunks may have moved.
Expected<PatchedText> applyPatch(const FilePatch &patch, StringRef text,
                                 Presume presume);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_DIFF_H
