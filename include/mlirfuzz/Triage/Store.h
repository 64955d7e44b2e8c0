// The findings of a campaign folder. Several processes may use it at once, and
// any of them may be killed at any moment.

#ifndef MLIRFUZZ_TRIAGE_STORE_H
#define MLIRFUZZ_TRIAGE_STORE_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

class Store {
public:
  /// `folder` holds a folder for each finding.
  explicit Store(std::string folder) : folder(std::move(folder)) {}

  bool contains(StringRef id) const;
  std::vector<std::string> ids() const;
  std::string path(StringRef id, const Twine &file) const;

  Expected<Finding> load(StringRef id) const;
  /// All findings, ranked.
  Expected<std::vector<Finding>> loadAll() const;
  Expected<Case> loadOriginal(const Finding &finding) const;
  /// The reduced case, or the original while there is none.
  Expected<Case> loadReduced(const Finding &finding) const;

  /// Stores a finding whole, unless one has its id. Returns whether it did.
  Expected<bool> add(const Finding &finding, const Case &original,
                     StringRef stack) const;
  /// Copies a finding of another store, or joins it with the one that is here.
  Error merge(const Store &other, StringRef id) const;

  Error update(StringRef id, function_ref<void(Finding &)> change) const;
  Error addHits(const llvm::StringMap<int64_t> &hitsById) const;
  Error saveReduced(StringRef id, const Case &reduced) const;

private:
  using Files = std::vector<std::pair<std::string, std::string>>;
  Expected<bool> addFiles(StringRef id, const Files &files) const;

  std::string folder;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_STORE_H
