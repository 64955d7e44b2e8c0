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

/// Some of the code of a line is in the block that an edge leads to.
struct LineOfEdge {
  unsigned line;
  /// Indices of edges. The second is the entry of the compiled function.
  uint32_t edge, function;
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

  /// The library that has the code at `address`; empty if that has no lines.
  std::string libraryAt(uintptr_t address) const;

  /// All code of `file`, which is named as frames name it.
  std::vector<LineOfEdge> codeOf(StringRef file) const;

  /// The demangled name of the compiled function that has `edge`.
  std::string functionOf(const CoveragePoint &edge) const;

private:
  EdgeSources();

  llvm::object::OwningBinary<llvm::object::ObjectFile> binary;
  std::unique_ptr<llvm::DWARFContext> dwarf;
  ArrayRef<CoveragePoint> points;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_EDGESOURCES_H
