// The name of a file in a campaign's queue: KIND.TARGET.KEY.PID.HITS.

#ifndef MLIRFUZZ_ENGINE_QUEUENAME_H
#define MLIRFUZZ_ENGINE_QUEUENAME_H

#include "mlirfuzz/Sandbox/Crash.h"

namespace mlirfuzz {

struct QueueName {
  /// Whether the worker has stopped the input for taking too long.
  bool isSlow;
  std::string target;
  FaultKey key;
  /// How many inputs have had the key, with this one.
  int64_t hits = 0;

  /// TARGET.KEY, by which a worker's statistics count hits.
  std::string keyName() const;
  std::string str() const;
  static std::optional<QueueName> parse(StringRef name);
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_QUEUENAME_H
