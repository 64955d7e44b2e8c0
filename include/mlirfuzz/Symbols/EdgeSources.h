// Where in the source each edge of a program's coverage is.

#ifndef MLIRFUZZ_SYMBOLS_EDGESOURCES_H
#define MLIRFUZZ_SYMBOLS_EDGESOURCES_H

#include "mlirfuzz/Runtime/Coverage.h"

#include "llvm/Object/ObjectFile.h"

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace mlirfuzz {

struct EdgeSource {
  std::string library, file;
  unsigned line;
};

class EdgeSources {
public:
  /// Reads the file of a program that is built on the instrumented MLIR.
  static Expected<EdgeSources> open(StringRef program);
  EdgeSources(EdgeSources &&) noexcept;
  ~EdgeSources();

  /// In the order of the program's counters.
  ArrayRef<CoveragePoint> edges() const { return points; }
  /// None if the edge has no line of the code under test.
  std::optional<EdgeSource> sourceOf(const CoveragePoint &edge) const;

private:
  EdgeSources();

  llvm::object::OwningBinary<llvm::object::ObjectFile> binary;
  std::unique_ptr<llvm::DWARFContext> dwarf;
  ArrayRef<CoveragePoint> points;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_EDGESOURCES_H
