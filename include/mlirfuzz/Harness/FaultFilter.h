// Lets a harness that runs alone go on after the faults that are not wanted.

#ifndef MLIRFUZZ_HARNESS_FAULTFILTER_H
#define MLIRFUZZ_HARNESS_FAULTFILTER_H

#include "mlirfuzz/Harness/Harness.h"
#include "mlirfuzz/Triage/Replayer.h"

namespace mlirfuzz {

class FaultFilter {
public:
  /// `isWanted` gets the id of a fault.
  FaultFilter(Harness &harness, std::function<bool(StringRef)> isWanted)
      : harness(harness), isWanted(std::move(isWanted)) {}

  /// Runs `input` in the sandbox and sets this process's counters from that.
  /// Returns how far it got, or none if it has a fault. An input with a wanted
  /// fault runs again in this process, and so ends it.
  std::optional<Stage> run(StringRef input);

  /// The fault that `input` has in a fresh process.
  std::optional<Fault> faultOf(StringRef input);

private:
  Harness &harness;
  std::function<bool(StringRef)> isWanted;
  Replayer replayer;
  /// For the keys whose replay has shown a fault that is not wanted.
  std::map<uint64_t, int64_t> hitsOfSkipped;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_HARNESS_FAULTFILTER_H
