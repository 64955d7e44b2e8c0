// What one harness fuzzes.

#ifndef MLIRFUZZ_ENGINE_TARGET_H
#define MLIRFUZZ_ENGINE_TARGET_H

#include "mlirfuzz/Intake/Intake.h"
#include "mlirfuzz/Mutate/Mutator.h"

namespace mlirfuzz {

struct Target {
  /// The harness is called mlir-<name>-fuzzer.
  StringRef name;
  Format format;
  /// The flags that every input runs with; none if each brings its own.
  std::optional<StringRef> pipeline;
  /// Whether what follows the verifier is under test: passes or a translation.
  /// Then coverage counts only from there on, and inputs that do not verify are
  /// not kept.
  bool passesUnderTest;
  MutatorFactory makeMutator;
  /// The folders of the harvest that hold its seeds.
  std::vector<StringRef> harvest;
  /// Whether it runs its inputs before and after the passes, to find wrong
  /// code.
  bool checksResults = false;

  /// Whether it looks for crashes in passes that each input brings along.
  bool choosesPasses() const {
    return !pipeline && passesUnderTest && !checksResults;
  }

  /// Whether it can run a case in `other`. One reader may take several formats.
  bool takes(Format other) const;
  /// The CPU seconds after which a run of `input` is stopped.
  double timeLimit(StringRef input) const;

  /// Reads an input as this target runs it.
  Expected<Case> decode(StringRef input) const;
  /// Writes a case as this target's input.
  std::string encode(Case testCase) const;
};

/// One of these, at namespace scope, adds a target to each program that has it.
struct RegisterTarget {
  explicit RegisterTarget(Target target);
};

ArrayRef<Target> allTargets();
/// Null if there is none of that name.
const Target *findTarget(StringRef name);

/// As readInputs(), but a download from ClusterFuzz, which has its harness in
/// its name, is read as that harness would read it.
std::vector<Input> readCrashFile(StringRef path,
                                 const std::optional<Step> &given);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_TARGET_H
