// Reads cases from the files that users have.

#ifndef MLIRFUZZ_CASE_INTAKE_H
#define MLIRFUZZ_CASE_INTAKE_H

#include "mlirfuzz/Case/Case.h"

namespace mlirfuzz {

inline constexpr size_t kMaxInputBytes = size_t(8) << 20;
inline constexpr size_t kMaxInputNesting = 10000;
inline constexpr size_t kMaxCasesInFile = 10000;

/// Refuses what is empty, too large, or not a regular file.
Expected<std::string> readInputFile(StringRef file);

/// Undoes what editors, browsers and mail do to text.
std::string cleanText(StringRef bytes);

/// One case of a file, or the reason why it cannot be had.
struct Input {
  /// The file's path and, if it holds several cases, which one this is.
  std::string label;
  std::optional<Case> testCase;
  std::string problem;
};

/// The cases in the file at `path`; at least one Input. `pipeline` replaces
/// whatever the file says to run.
std::vector<Input> readInputs(StringRef path,
                              const std::optional<Pipeline> &pipeline = {});

/// The files under `paths` that hold inputs. Of an AFL++ output folder these
/// are the crashes and hangs, and of a finding the original.
Expected<std::vector<std::string>> findInputFiles(ArrayRef<std::string> paths);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_INTAKE_H
