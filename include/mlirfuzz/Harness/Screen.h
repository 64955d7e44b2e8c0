// Lets a harness that runs alone go on after the faults that are known.

#ifndef MLIRFUZZ_HARNESS_SCREEN_H
#define MLIRFUZZ_HARNESS_SCREEN_H

#include "mlirfuzz/Harness/Harness.h"
#include "mlirfuzz/Triage/Known.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

class Screen {
public:
  Screen(Harness &harness, KnownFindings known)
      : harness(harness), known(std::move(known)) {}

  /// Runs `input` in the sandbox and sets this process's counters from that.
  /// Returns how far it got, or none if its fault is known. An input with any
  /// other fault runs again in this process, and so ends it.
  std::optional<Stage> run(StringRef input);

private:
  Harness &harness;
  KnownFindings known;
  Replayer replayer;
  /// The keys of the faults whose replay has shown them to be known.
  llvm::DenseSet<uint64_t> skipped;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_HARNESS_SCREEN_H
