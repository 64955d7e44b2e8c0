// Which edges a campaign has reached: a file with one byte for each, which all
// workers write into.

#ifndef MLIRFUZZ_ENGINE_EDGEMAP_H
#define MLIRFUZZ_ENGINE_EDGEMAP_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

class EdgeMap {
public:
  /// The bytes of the file; none if it is missing, or is of another build.
  static std::optional<std::string> read(StringRef path);
  /// Adds the edges in `reached` to the file. Makes it if read() gives none.
  static Error merge(StringRef path, StringRef reached = "");

  /// Opens a file that merge() has made.
  static Expected<EdgeMap> open(StringRef path);
  void mark(size_t edge) const { region.data()[edge] = 1; }

private:
  llvm::sys::fs::mapped_file_region region;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_EDGEMAP_H
