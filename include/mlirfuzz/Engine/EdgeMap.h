// Which edges a campaign has reached. A folder has a file for each harness
// program, named like it, with one byte for each of its edges.

#ifndef MLIRFUZZ_ENGINE_EDGEMAP_H
#define MLIRFUZZ_ENGINE_EDGEMAP_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

/// This program's file, which all its workers write into.
class EdgeMap {
public:
  /// Starts afresh if the file is of another build.
  static Expected<EdgeMap> open(StringRef folder);
  void mark(size_t edge) const { region.data()[edge] = 1; }

private:
  llvm::sys::fs::mapped_file_region region;
};

struct ReachedEdges {
  std::string program, bytes;
  int64_t count = 0;

  /// The file that has the most. Engines run each other's inputs, so the others
  /// add little to it.
  static ReachedEdges read(StringRef folder);
};

/// Adds the edges of `other` to `folder`, as far as they are of the same build.
Error mergeEdges(StringRef folder, StringRef other);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_EDGEMAP_H
