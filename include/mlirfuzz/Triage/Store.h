// The findings of a campaign folder. Several processes may use it at once, and
// any of them may be killed at any moment, or lose its power.
//
// A file that cannot be read is reported to the user, and is then taken to be
// missing.

#ifndef MLIRFUZZ_TRIAGE_STORE_H
#define MLIRFUZZ_TRIAGE_STORE_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

class Store {
public:
  /// `root` is the campaign folder.
  explicit Store(StringRef root);

  /// Those whose finding.json is damaged too.
  std::vector<std::string> ids() const;
  /// Whether it has a finding.json that is not damaged.
  bool has(StringRef id) const;
  std::string path(StringRef id, const Twine &file) const;

  std::optional<Finding> load(StringRef id) const;
  /// All findings, ranked.
  std::vector<Finding> loadAll() const;
  std::string loadStack(StringRef id) const;

  enum Which : uint8_t { Original, Reduced };
  std::optional<Case> loadCase(const Finding &finding, Which which) const;
  /// Without its finding.json, which has the pipeline of a binary case.
  std::optional<Case> loadOriginalAlone(StringRef id) const;
  /// Whether `loaded` is still the case that was stored. Reports it if not.
  bool isIntact(const Finding &finding, Which which, const Case &loaded) const;
  static std::string fileName(Which which, const Case &testCase);

  /// Stores a finding whole, unless one has its id. One that is damaged makes
  /// way, into the campaign's damaged/.
  Error add(const Finding &finding, const Case &original) const;
  /// Gives a stored finding another case. The one that it had stays, as
  /// earlier-*.
  Error replace(const Finding &finding, const Case &original) const;

  /// Copies a finding of another store, or joins it with the one that is here.
  Error merge(const Store &other, StringRef id) const;

  Error update(StringRef id, function_ref<void(Finding &)> change) const;
  Error addHits(const llvm::StringMap<int64_t> &hitsById) const;
  Error saveReduced(StringRef id, const Case &reduced) const;
  Error saveStack(StringRef id, StringRef stack) const;
  /// The stand-alone test of wrong code.
  static constexpr llvm::StringLiteral kRunnerTest = "test.mlir";

  /// Moves a file or a folder to the campaign's damaged/.
  Error setAside(StringRef path) const;
  /// Deletes what killed processes have left half written. Only for one who has
  /// the folder to themselves.
  void removeDrafts() const;

private:
  using Files = std::vector<std::pair<std::string, std::string>>;

  Error addFiles(StringRef id, const Files &files, bool replaces = false) const;
  static Files filesOf(const Finding &finding, const Case &original);

  std::string root, folder;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_STORE_H
