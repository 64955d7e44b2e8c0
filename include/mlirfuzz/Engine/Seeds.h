// Which seeds a target starts from.

#ifndef MLIRFUZZ_ENGINE_SEEDS_H
#define MLIRFUZZ_ENGINE_SEEDS_H

#include "mlirfuzz/Engine/Settings.h"
#include "mlirfuzz/Engine/Target.h"

namespace mlirfuzz {

/// Adds the user's seeds, the project's and the harvested ones to `seeds`.
Error loadSeeds(SeedPool &seeds, const Target &target,
                const Settings &settings);

/// What Settings::droppedSeeds knows a seed by. Seeds that differ only in their
/// pipelines are one.
std::string nameOfSeed(const Case &seed);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_SEEDS_H
