// A diff, laid over the sources that this build was made from.

#ifndef MLIRFUZZ_CAMPAIGN_CHANGE_H
#define MLIRFUZZ_CAMPAIGN_CHANGE_H

#include "mlirfuzz/Intake/Diff.h"

namespace mlirfuzz {

/// Reads the diff in `file`, or on standard input for "-". Fails if there is
/// none.
Expected<std::string> readDiffFile(StringRef file);

/// All that `checkout` has changed since it left `revision`, committed or not.
Expected<std::string> diffOfCheckout(StringRef checkout, StringRef revision);

/// The path from the root of llvm-project, for one that starts higher or lower.
std::string pathInLLVM(StringRef path);

/// Whether that path is of a source or a private header of MLIR's libraries.
bool isLibrarySource(StringRef path);

struct Change {
  struct Source {
    /// As the diff has it, and as frames do.
    std::string path, frameName;
    PatchedText text;
    bool changesCode;
  };
  /// The C++ files that this build has.
  std::vector<Source> sources;

  struct Test {
    std::string path;
    PatchedText text;
    /// Whether `text.after` is only the diff, since that does not fit.
    bool isDiff;
  };
  std::vector<Test> tests;

  /// The files that are neither of those.
  std::vector<std::string> others;

  /// Fails if the sources of this build do not have the change.
  static Expected<Change> read(StringRef diff);

  /// Writes the seeds that the change adds to the tests into `folder`.
  Error writeSeeds(StringRef folder, unsigned jobs) const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_CHANGE_H
