// What MLIR is doing right now, for the moment when it crashes.

#ifndef MLIRFUZZ_EXECUTE_PROBE_H
#define MLIRFUZZ_EXECUTE_PROBE_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlir {
class MLIRContext;
namespace tracing {
class Action;
} // namespace tracing
} // namespace mlir

namespace mlirfuzz {

/// The stages of running a case, in order.
enum class Stage : uint8_t {
  Setup,
  Parse,
  Verify,
  Pass,
  VerifyOutput,
  Print,
  RoundTrip,
  Done
};

StringRef stageName(Stage stage);
std::optional<Stage> parseStage(StringRef name);

struct Probe {
  Stage stage = Stage::Setup;
  /// The running pass, or the form of the running round trip.
  StringRef pass;
  /// The running rewrite pattern.
  const mlir::tracing::Action *pattern = nullptr;
  /// The op that a pattern or folder is working on, or that was just folded.
  StringRef op;
  /// Whether `op` is there because of its folder, and whether that still runs.
  bool folding = false, insideFolder = false;

  /// Writes lines of the form `mlirfuzz: KEY VALUE`. Allocates nothing.
  void print(raw_ostream &os) const;
};

Probe &probe();

/// Keeps the probe up to date with the passes and patterns of `context`.
void attachProbe(mlir::MLIRContext &context);

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_PROBE_H
