// What the names in changed code say about the inputs that reach it. These are
// only first guesses: a campaign goes by what its inputs really run.

#ifndef MLIRFUZZ_CAMPAIGN_NAMEDINCHANGE_H
#define MLIRFUZZ_CAMPAIGN_NAMEDINCHANGE_H

#include "mlirfuzz/Support/LLVM.h"

#include <set>
#include <string>
#include <vector>

namespace mlirfuzz {

class NamedInChange {
public:
  /// `code` is from around the change in `file`, with the functions' full
  /// names.
  void add(StringRef file, StringRef code);

  /// Those of `available` that may reach the code, the likeliest first.
  std::vector<std::string> targets(std::vector<std::string> available) const;

  std::set<std::string> ops, dialects, passes;

private:
  std::set<std::string> namedTargets;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_NAMEDINCHANGE_H
