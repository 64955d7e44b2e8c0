// What MLIR is doing right now, for the moment when it crashes.

#ifndef MLIRFUZZ_FAULT_PROBE_H
#define MLIRFUZZ_FAULT_PROBE_H

#include "mlirfuzz/Fault/Activity.h"

namespace mlir {
class Operation;
namespace tracing {
class Action;
} // namespace tracing
} // namespace mlir

namespace mlirfuzz {

/// It is updated for each pattern and each fold, so it only points at names.
struct Probe {
  Stage stage = Stage::Setup;
  StringRef pass;
  /// The running rewrite pattern.
  const mlir::tracing::Action *pattern = nullptr;
  /// The op that a pattern or folder is working on, or that was just folded.
  StringRef op;
  /// Whether `op` is there because of its folder, and whether that still runs.
  bool folding = false, insideFolder = false;
  /// Under a `rewriteHook`: whether the latest fold has succeeded.
  bool hasFolded = false;
  StringRef oracle, form;
};

Probe &probe();

/// A copy of the probe that a signal handler can put into shared memory.
class ProbeSnapshot {
public:
  /// Allocates nothing.
  void take();
  /// The pattern is a C++ name, with its template arguments.
  Activity activity() const;
  Stage getStage() const { return stage; }
  /// Equal for equal activities. Allocates nothing.
  uint64_t hash() const;

private:
  Stage stage;
  bool folded;
  char pass[128], pattern[2048], op[256], oracle[64], form[64];
};

/// Runs an action of MLIR's, with the probe showing it if it is a pass or a
/// pattern.
void runWithProbe(function_ref<void()> run,
                  const mlir::tracing::Action &action);

/// While an oracle runs passes for itself, it sets this. The probe then stays
/// as it is, and each pattern and fold runs only if the hook calls `run`. A
/// fold has no `pattern`.
inline function_ref<void(mlir::Operation &op,
                         const mlir::tracing::Action *pattern,
                         function_ref<void()> run)>
    rewriteHook;

/// From now on, the probe shows each fold.
void probeFolds();

} // namespace mlirfuzz

#endif // MLIRFUZZ_FAULT_PROBE_H
