// Which seeds will not be used.

#ifndef MLIRFUZZ_CAMPAIGN_SEEDS_H
#define MLIRFUZZ_CAMPAIGN_SEEDS_H

#include "mlirfuzz/Engine/Settings.h"

namespace mlirfuzz {

/// Warns of each file that is not a seed, and of each path that has no seed for
/// `targets`. Fails if no seed at all is left, the default ones included.
Error checkSeeds(const Settings &settings, ArrayRef<std::string> targets);

/// For measurements: runs all seeds of `targets`, and returns nameOfSeed() of
/// those that fail.
Expected<std::vector<std::string>>
findFailingSeeds(const Settings &settings, ArrayRef<std::string> targets,
                 unsigned jobs);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_SEEDS_H
