// What a worker tells the campaign about itself.

#ifndef MLIRFUZZ_ENGINE_STATISTICS_H
#define MLIRFUZZ_ENGINE_STATISTICS_H

#include "mlirfuzz/Mutate/Scoreboard.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace mlirfuzz {

struct WorkerStatistics {
  int64_t inputs = 0, valid = 0, crashes = 0, hangs = 0, edges = 0;
  /// In all valid inputs.
  int64_t ops = 0;
  /// Time spent on inputs with a fault that had been seen before, and on all.
  double secondsOnKnownFaults = 0, seconds = 0;
  /// Of that time, what was not spent on running the input, and beyond it.
  double mutationSeconds = 0, auditSeconds = 0;
  /// How often each fault has occurred, by its key in hexadecimal.
  std::map<std::string, int64_t> hits;
  std::map<std::string, Yield> strategies, passes, dialects;
};

llvm::json::Value toJSON(const Yield &yield);
llvm::json::Value toJSON(const WorkerStatistics &statistics);
bool fromJSON(const llvm::json::Value &value, Yield &out,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, WorkerStatistics &out,
              llvm::json::Path path);

} // namespace mlirfuzz

#endif // MLIRFUZZ_ENGINE_STATISTICS_H
