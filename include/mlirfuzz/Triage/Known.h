// A file of signatures that a team has already dealt with.
//
// Each line is `ID [STATUS [URL]]`, and `#` after a space starts a comment.

#ifndef MLIRFUZZ_TRIAGE_KNOWN_H
#define MLIRFUZZ_TRIAGE_KNOWN_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

class KnownFindings {
public:
  /// Reads files of signatures, and campaign folders.
  static Expected<KnownFindings> read(ArrayRef<std::string> paths);

  bool empty() const { return entries.empty(); }
  /// Whether the fault `id` is expected to show.
  bool excuses(StringRef id) const;

  /// Gives a finding that is new here the status that the file has for it.
  void apply(Finding &finding) const;

  /// The line for `finding`.
  static std::string format(const Finding &finding);

private:
  Error parse(StringRef text, StringRef path);

  /// The status and the URL of each id.
  llvm::StringMap<std::pair<Status, std::string>> entries;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_KNOWN_H
