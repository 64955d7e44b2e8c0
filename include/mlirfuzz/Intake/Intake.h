// Reads cases from the files that users have.

#ifndef MLIRFUZZ_INTAKE_INTAKE_H
#define MLIRFUZZ_INTAKE_INTAKE_H

#include "mlirfuzz/Intake/Step.h"

namespace mlirfuzz {

inline constexpr size_t kMaxInputNesting = 10000;
inline constexpr size_t kMaxCasesInFile = 10000;

/// One case of a file, or the reason why it cannot be had.
struct Input {
  /// The file's path and, if it holds several cases, which one this is.
  std::string label;
  std::optional<Case> testCase;
  std::string problem;
  /// The calls that follow, each on the output of the one before.
  std::vector<Step> laterSteps;
  /// What the file asks for and is not run, in any of the steps.
  std::vector<LeftOut> leftOut;
};

/// The cases in the file at `path`; at least one Input. `given` replaces
/// whatever the file says to run.
std::vector<Input> readInputs(StringRef path,
                              const std::optional<Step> &given = {});

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_INTAKE_H
