// The passes of an mlir-opt-like program, and their options.

#ifndef MLIRFUZZ_EXECUTE_PASSCATALOG_H
#define MLIRFUZZ_EXECUTE_PASSCATALOG_H

#include "mlirfuzz/Case/Pipeline.h"
#include "mlirfuzz/Internals/PassHelp.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringMap.h"

namespace mlirfuzz {

class PassCatalog {
public:
  /// `help` is what the program prints for --help.
  explicit PassCatalog(StringRef help);

  /// The passes that this program has.
  static const PassCatalog &get();

  ArrayRef<PassEntry> passes() const { return entries; }
  std::optional<size_t> indexOf(StringRef name) const;

  /// Fails if a step is unsafe, or names the closest pass if one is unknown.
  Error check(const Pipeline &pipeline) const;
  Error check(const PassStep &step) const { return check(Pipeline{{step}}); }

private:
  Error checkKnown(StringRef name) const;

  std::vector<PassEntry> entries;
  llvm::StringMap<size_t> indices;
};

/// A pass manager for any op, with the pass of `step`, or with the passes of a
/// registered pipeline. It is empty if the step is unknown or its options
/// wrong.
mlir::OpPassManager instantiate(const PassStep &step);

/// Adds the passes of `step` to `manager`. Fails if the step is unknown, or
/// else after telling `complain` what is wrong with its options.
mlir::LogicalResult
addStep(const PassStep &step, mlir::OpPassManager &manager,
        function_ref<mlir::LogicalResult(const Twine &)> complain);

/// The passes that `step` stands for, if it is a registered pipeline.
std::vector<PassStep> expandPipeline(const PassStep &step);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_PASSCATALOG_H
