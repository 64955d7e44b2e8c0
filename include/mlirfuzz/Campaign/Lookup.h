// Finds the finding that a user means.

#ifndef MLIRFUZZ_CAMPAIGN_LOOKUP_H
#define MLIRFUZZ_CAMPAIGN_LOOKUP_H

#include "mlirfuzz/Campaign/Folder.h"

namespace mlirfuzz {

struct FindingPlace {
  /// The campaign folder, and the whole id.
  std::string root, id;

  std::string folder() const { return Store(root).path(id, ""); }
};

/// The one finding of the campaign `root` whose id starts with `start`.
Expected<FindingPlace> findById(StringRef root, StringRef start);

/// Whether `word` is a finding's folder, or no file and like the start of an
/// id.
bool namesFinding(StringRef word);

/// What such a word names. An id is looked for in the current folder and in
/// those in it.
Expected<FindingPlace> findNamed(StringRef word);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_LOOKUP_H
