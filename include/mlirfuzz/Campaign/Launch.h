// How a worker is started under each engine.

#ifndef MLIRFUZZ_CAMPAIGN_LAUNCH_H
#define MLIRFUZZ_CAMPAIGN_LAUNCH_H

#include "mlirfuzz/Campaign/Folder.h"
#include "mlirfuzz/Engine/Settings.h"

namespace mlirfuzz {

enum class Engine : uint8_t { LibFuzzer, AFL };

/// The targets whose harnesses lie beside this program.
std::vector<std::string> availableTargets();

/// Fails if something that `engine` needs for `target` is not installed.
Error checkEngine(Engine engine, StringRef target);

struct Launch {
  std::string name, target;
  Engine engine;
  /// Whether other workers add to its corpus.
  bool hasSiblings;

  /// Starts the worker in a process group of its own.
  Expected<pid_t> start(const Folder &folder, Settings settings,
                        uint64_t seed) const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_LAUNCH_H
