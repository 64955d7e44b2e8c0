// What a user can tell a harness, beyond the flags of its engine.

#ifndef MLIRFUZZ_ENGINE_SETTINGS_H
#define MLIRFUZZ_ENGINE_SETTINGS_H

#include "mlirfuzz/Mutate/SeedPool.h"

namespace mlirfuzz {

struct Settings {
  /// Files and folders of further seeds.
  std::vector<std::string> seeds;
  bool defaultSeeds = true;
  Focus focus;
  /// For measurements: whether coverage decides what is kept, and whether the
  /// target's mutator is used rather than the engine's own.
  bool feedback = true, structured = true;
  /// Alone: files of the signatures to go on after.
  std::vector<std::string> known;
  /// For measurements: a file in which to count inputs, and the valid ones.
  std::string count;
  /// In a campaign: the places in its folder.
  std::string queue, statistics, corpus, edges;
  /// If not empty: the file of the Aim, and a JSON list of seeds to leave out.
  std::string aim, droppedSeeds;

  bool isWorker() const { return !queue.empty(); }

  /// Reads the arguments that start with two dashes, which libFuzzer ignores.
  static Expected<Settings> parse(ArrayRef<const char *> arguments);
  /// The arguments that parse() reads back.
  std::vector<std::string> arguments() const;

  /// Fails if a seed path, a pass or a dialect does not exist.
  Error check() const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_SETTINGS_H
