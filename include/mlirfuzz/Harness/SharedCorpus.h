// A campaign's corpus of one target, for an engine that keeps a queue of its
// own. libFuzzer reads and writes the same folder by itself.

#ifndef MLIRFUZZ_HARNESS_SHAREDCORPUS_H
#define MLIRFUZZ_HARNESS_SHAREDCORPUS_H

#include "mlirfuzz/Support/LLVM.h"
#include "mlirfuzz/Support/Shared.h"

namespace mlirfuzz {

/// The processes that are forked from its maker share what it has seen.
class SharedCorpus {
public:
  explicit SharedCorpus(std::string folder) : folder(std::move(folder)) {}

  Error add(StringRef input);
  /// An input of another worker or an earlier run that has not been taken yet;
  /// empty if there is none.
  std::string takeForeign();

private:
  std::string folder;
  /// By the hash of the file's path.
  Shared<SharedSet> seen;
  std::vector<std::string> waiting;
  double nextLook = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_HARNESS_SHAREDCORPUS_H
