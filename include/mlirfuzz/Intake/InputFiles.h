// Finds and reads the files that users have.

#ifndef MLIRFUZZ_INTAKE_INPUTFILES_H
#define MLIRFUZZ_INTAKE_INPUTFILES_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

inline constexpr size_t kMaxInputBytes = size_t(8) << 20;

/// Refuses what is empty, too large, or not a regular file.
Expected<std::string> readInputFile(StringRef file);

/// Undoes what editors, browsers and mail do to text.
std::string cleanText(StringRef bytes);

/// The record of the finding that `file` is a case of, if it is one.
std::optional<std::string> findingRecordOf(StringRef file);

/// Whether a fuzzer wrote the file, so that every byte of it counts.
bool isArtifact(StringRef file);

/// The files under `paths` that hold inputs, and the hidden folders, which are
/// not entered. Of an AFL++ output folder these are the crashes and hangs, and
/// of a finding the original.
Expected<std::vector<std::string>> findInputFiles(ArrayRef<std::string> paths);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_INPUTFILES_H
