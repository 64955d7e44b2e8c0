// The edge counters of the instrumented code.
//
// The linker sends their registration here (--wrap), so that an engine sees
// them only if it is given them.

#ifndef MLIRFUZZ_RUNTIME_COVERAGE_H
#define MLIRFUZZ_RUNTIME_COVERAGE_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

/// One counter for each edge.
llvm::MutableArrayRef<uint8_t> coverageCounters();

/// For each edge its address, and 1 if it is the entry of a function.
struct CoveragePoint {
  uintptr_t address, isEntry;
};
ArrayRef<CoveragePoint> coveragePoints();

/// An edge's index in the upper bits, and in the lowest three the power of two
/// of how often it ran.
using Feature = uint32_t;
inline size_t edgeOf(Feature feature) { return feature >> 3; }

/// The features of the counters that are not zero. Zeroes them.
std::vector<Feature> takeFeatures();

/// Sets the counter of each feature's edge to a value that gives that feature.
void setCounters(llvm::MutableArrayRef<uint8_t> counters,
                 ArrayRef<Feature> features);

} // namespace mlirfuzz

#endif // MLIRFUZZ_RUNTIME_COVERAGE_H
