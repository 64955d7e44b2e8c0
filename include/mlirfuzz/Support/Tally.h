// How often something was tried, and how often it hit. It is small enough for
// tables of millions, since older tries fade.

#ifndef MLIRFUZZ_SUPPORT_TALLY_H
#define MLIRFUZZ_SUPPORT_TALLY_H

#include <cstdint>

namespace mlirfuzz {

struct Tally {
  uint8_t tries, hits;

  void count(bool isHit) {
    if (tries == UINT8_MAX) {
      tries /= 2;
      hits /= 2;
    }
    ++tries;
    hits += isHit;
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_TALLY_H
