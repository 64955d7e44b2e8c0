#include "mlirfuzz/Engine/Statistics.h"

#include "mlirfuzz/Support/Fields.h"

namespace json = llvm::json;

namespace mlirfuzz {

static constexpr auto yieldFields = [](auto &yield, auto visit) {
  visit("tried", yield.tried);
  visit("valid", yield.valid);
  visit("new_coverage", yield.coverage);
  visit("new_faults", yield.crashes);
  visit("seconds", yield.seconds);
};

static constexpr auto workerFields = [](auto &statistics, auto visit) {
  visit("inputs", statistics.inputs);
  visit("valid", statistics.valid);
  visit("ops", statistics.ops);
  visit("faults", statistics.crashes);
  visit("hangs", statistics.hangs);
  visit("edges", statistics.edges);
  visit("seconds_on_known_faults", statistics.secondsOnKnownFaults);
  visit("seconds", statistics.seconds);
  visit("mutation_seconds", statistics.mutationSeconds);
  visit("audit_seconds", statistics.auditSeconds);
  visit("hits", statistics.hits);
  visit("strategies", statistics.strategies);
  visit("passes", statistics.passes);
  visit("dialects", statistics.dialects);
};

json::Value toJSON(const Yield &yield) {
  return fieldsToJSON(yield, yieldFields);
}

json::Value toJSON(const WorkerStatistics &statistics) {
  return fieldsToJSON(statistics, workerFields);
}

bool fromJSON(const json::Value &value, Yield &out, json::Path path) {
  return fieldsFromJSON(value, out, path, yieldFields);
}

bool fromJSON(const json::Value &value, WorkerStatistics &out,
              json::Path path) {
  return fieldsFromJSON(value, out, path, workerFields);
}

} // namespace mlirfuzz
