// For each oddity, a reduction whose candidates are the places that have it.
// Taking one makes that place ordinary, as far as that can be done.

#ifndef MLIRFUZZ_REDUCE_PLAINER_H
#define MLIRFUZZ_REDUCE_PLAINER_H

#include "Reducing.h"

#include "mlirfuzz/Triage/Oddity.h"

namespace mlirfuzz {

struct Plainer {
  Oddity oddity;
  Reduction reduction;
  /// Whether it may only be given IR that verifies.
  bool needsValidIR = false;
};

ArrayRef<Plainer> allPlainers();

ArrayRef<Plainer> typePlainers();
ArrayRef<Plainer> numberPlainers();
ArrayRef<Plainer> structurePlainers();

} // namespace mlirfuzz

#endif // MLIRFUZZ_REDUCE_PLAINER_H
