// What is unusual about an input, and how much that counts against a finding.

#ifndef MLIRFUZZ_TRIAGE_ODDITY_H
#define MLIRFUZZ_TRIAGE_ODDITY_H

#include "mlirfuzz/Support/LLVM.h"

#include <cstdint>
#include <string>

namespace mlirfuzz {

enum class Oddity : uint8_t {
#define ODDITY(ID, NAME, LEVEL, PHRASE) ID,
#include "mlirfuzz/Triage/Oddities.def"
};

struct OddityInfo {
  enum Level : uint8_t { Common, Rare, Dismissable };

  Oddity id;
  StringRef name;
  Level level;
  StringRef phrase;
};

ArrayRef<OddityInfo> allOddities();
const OddityInfo &infoOf(Oddity oddity);

/// The oddities with those names, the oddest first. Names that a later mlirfuzz
/// has stored are left out.
SmallVector<const OddityInfo *> odditiesNamed(ArrayRef<std::string> names);

/// Such as "needs an unranked type and the type i1"; empty if there is none.
std::string describeTrigger(ArrayRef<std::string> oddities);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_ODDITY_H
