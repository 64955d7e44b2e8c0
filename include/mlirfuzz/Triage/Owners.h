// Whose a finding is.

#ifndef MLIRFUZZ_TRIAGE_OWNERS_H
#define MLIRFUZZ_TRIAGE_OWNERS_H

#include "mlirfuzz/Symbols/Symbolizer.h"
#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

/// The pass that was running, and those of the reduced case.
std::vector<std::string> passesOf(const Finding &finding);

/// The dialects of the faulty code and of the ops that the fault needs.
std::vector<std::string> dialectsOf(const Finding &finding);

/// Whether `op` is in most cases, whatever they are about.
bool isScaffolding(StringRef op);

/// Adds what the stack does not say: the library of a pass or an op, and the
/// name of a translation. The signature stays.
void completeBlame(Fault &fault, const Case &testCase, Symbolizer &symbolizer);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_OWNERS_H
