// What a campaign is to concentrate on.

#ifndef MLIRFUZZ_MUTATE_FOCUS_H
#define MLIRFUZZ_MUTATE_FOCUS_H

#include "mlirfuzz/Case/Case.h"

#include "llvm/ADT/StringSet.h"

namespace mlirfuzz {

/// An empty list means everything.
struct Focus {
  std::vector<std::string> passes, dialects, ops;
  /// Whether the parents are chosen for reaching a change. Then their pipelines
  /// are worth keeping, and may have test passes.
  bool isAimed = false;
  /// What is left out if `passes` is empty.
  llvm::StringSet<> unwantedPasses;

  /// The user's `passes` as they were given, with options and nesting.
  std::vector<PassStep> steps;
  /// If set, what every input runs with.
  std::optional<Pipeline> pipeline;

  /// Adds passes, such as `cse,func.func(canonicalize{top-down=false})`.
  Error addPasses(StringRef text);
  Error setPipeline(StringRef text);

  /// The options of a harness that stand for what those two were given.
  std::vector<std::string> passArguments() const;

  bool allowsPass(StringRef name) const;
  /// Gives `testCase` the pipeline, options and nesting that the user wants.
  void impose(Case &testCase) const;
};

/// Whether the name of `pass` says that it works on `dialect`.
bool passNamesDialect(StringRef pass, StringRef dialect);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_FOCUS_H
