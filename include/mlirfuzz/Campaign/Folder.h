// A campaign folder. This class owns its layout, which docs/findings.md shows.

#ifndef MLIRFUZZ_CAMPAIGN_FOLDER_H
#define MLIRFUZZ_CAMPAIGN_FOLDER_H

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Triage/Store.h"

namespace mlirfuzz {

class Folder {
public:
  /// Opens a folder that mlirfuzz has made.
  static Expected<Folder> open(StringRef root);
  /// Opens or makes the folder, and keeps other runs out while this one lives.
  static Expected<Folder> openForRun(StringRef root);
  static bool isCampaign(StringRef root);

  /// The libraries that commands on this folder have instrumented on demand.
  const std::vector<std::string> &instrumented() const { return libraries; }

  StringRef path() const { return root; }
  Store store() const { return Store(root); }
  std::string corpus(StringRef target) const {
    return joinPath(root, "corpus", target);
  }
  /// The names of the targets that have a corpus.
  std::vector<std::string> corpusTargets() const;
  std::string edges() const { return joinPath(root, "edges"); }
  std::string history() const { return joinPath(root, "history.json"); }
  std::string queue() const { return joinPath(root, "queue"); }
  std::string workers() const { return joinPath(root, "workers"); }
  std::string workerStatistics(StringRef name) const {
    return joinPath(workers(), name + ".json");
  }
  std::string workerLog(StringRef name) const {
    return joinPath(workers(), name + ".log");
  }
  std::string workerScratch(StringRef name) const {
    return joinPath(workers(), name + ".tmp");
  }
  /// What a run makes of a change, for its workers.
  std::string aim(const Twine &file = "") const {
    return joinPath(root, "aim", file);
  }
  std::string inputIndex() const { return joinPath(root, "inputs.json"); }
  std::string report() const { return joinPath(root, "report"); }

private:
  explicit Folder(StringRef root) : root(root) {}

  std::string root;
  /// What campaign.json says; none if that is damaged.
  std::optional<int64_t> version;
  std::vector<std::string> libraries;
  std::optional<FileLock> lock;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_FOLDER_H
