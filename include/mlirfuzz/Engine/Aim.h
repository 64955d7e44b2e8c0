// The change that a campaign aims at, in the terms of one harness program.

#ifndef MLIRFUZZ_ENGINE_AIM_H
#define MLIRFUZZ_ENGINE_AIM_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlirfuzz {

/// How near code is to the change. Lines count, since a function's helpers and
/// callers mostly stand near it.
namespace closeness {
inline constexpr double kChangedLine = 1;
/// In a changed function it is at least this. In the rest of the file it is
/// less.
inline constexpr double kChangedFunction = 0.3;
} // namespace closeness

struct Aim {
  struct Edge {
    uint32_t index;
    double closeness;
    /// The changed lines that it runs, by their place in the list of them.
    std::vector<int64_t> lines;

    void fields(this auto &self, auto visit) {
      visit("index", self.index);
      visit("closeness", self.closeness);
      visit("lines", self.lines);
    }
  };
  /// Those of the changed files.
  std::vector<Edge> edges;
  /// What the changed code and the paths of its files name.
  std::vector<std::string> ops, dialects, passes;

  Error write(StringRef file) const;
  static Expected<Aim> read(StringRef file);

  void fields(this auto &self, auto visit) {
    visit("edges", self.edges);
    visit("ops", self.ops);
    visit("dialects", self.dialects);
    visit("passes", self.passes);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_AIM_H
