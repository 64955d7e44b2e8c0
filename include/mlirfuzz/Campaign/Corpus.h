// The upkeep of campaign folders: merging, and minimizing their corpora.

#ifndef MLIRFUZZ_CAMPAIGN_CORPUS_H
#define MLIRFUZZ_CAMPAIGN_CORPUS_H

#include "mlirfuzz/Campaign/Folder.h"

namespace mlirfuzz {

/// Adds the findings of `other` to `folder`.
Error mergeFindings(const Folder &folder, const Folder &other);

/// Adds the findings, the faults that await their replay, the corpus and the
/// reached edges.
Error mergeFolder(const Folder &folder, const Folder &other);

/// Deletes each input of the corpus that reaches nothing that shorter ones do
/// not. Those with a fault stay. Returns a line for each target.
Expected<std::vector<std::string>> minimizeCorpus(const Folder &folder,
                                                  unsigned jobs);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_CORPUS_H
