// Follows the IR through a script's pipes and files, from one call of MLIR's
// tools to the next.

#ifndef MLIRFUZZ_INTAKE_SCRIPT_H
#define MLIRFUZZ_INTAKE_SCRIPT_H

#include "mlirfuzz/Intake/Shell.h"
#include "mlirfuzz/Intake/Step.h"

namespace mlirfuzz {

inline constexpr size_t kMaxCallsInScript = 1000;

/// Calls of MLIR's tools, each of which reads what the one before writes.
struct Chain {
  /// What the first one reads, if the script holds that.
  std::optional<std::string> text;
  /// Else the file, as the script names it; empty for standard input.
  std::string file;
  /// Where the input is split; empty if it is not.
  std::string splitMarker;
  /// Empty if there is a `problem`.
  std::vector<Step> steps;
  std::string problem;
};

struct Script {
  /// No chain is the start of another.
  std::vector<Chain> chains;
  /// The other commands that read nothing from a chain.
  std::vector<LeftOut> leftOut;

  /// `self` is the text of the file that the script calls `%s`.
  static Expected<Script> follow(ArrayRef<ShellPipe> pipes, StringRef self);
};

/// Where the file that `chains` read is split: where the first that splits it
/// does, and at MLIR's usual marker if none of them can be run.
std::string splitMarkerOf(ArrayRef<Chain> chains);

/// The inputs between the markers. Without a marker, that is all of `text`.
std::vector<StringRef> splitInput(StringRef text, StringRef marker);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_SCRIPT_H
