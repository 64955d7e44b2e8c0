// Some parents have a fault that most of their mutants keep. This finds them,
// so that the time goes to others.

#ifndef MLIRFUZZ_ENGINE_STRIKES_H
#define MLIRFUZZ_ENGINE_STRIKES_H

#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Shared.h"

#include "llvm/Support/xxhash.h"

#include <array>
#include <cmath>

namespace mlirfuzz {

/// The counts are shared with forked processes.
class Strikes {
public:
  /// Refuses `parent` with a chance that grows with the share of its mutants
  /// that have had a known fault.
  bool allows(StringRef parent, Random &random) const {
    auto [runs, strikes] = table->records[slotOf(parent)];
    double share = (runs - strikes + 0.5) / (runs + 0.5);
    return random.fraction() < std::pow(share, 5);
  }

  /// Says whose mutants run from now on.
  void setParent(StringRef parent) { table->current = slotOf(parent); }

  void count(bool isKnownFault) {
    auto &[runs, strikes] = table->records[table->current];
    if (runs == UINT8_MAX) {
      runs /= 2;
      strikes /= 2;
    }
    ++runs;
    strikes += isKnownFault;
  }

private:
  static constexpr size_t kSlots = 1 << 20;
  static size_t slotOf(StringRef parent) {
    return llvm::xxh3_64bits(parent) % kSlots;
  }

  struct Record {
    uint8_t runs, strikes;
  };
  struct Table {
    std::array<Record, kSlots> records;
    size_t current;
  };
  Shared<Table> table;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_STRIKES_H
