#include "mlirfuzz/Mutate/Prospects.h"

#include "mlir/IR/Dialect.h"

using namespace mlir;

namespace mlirfuzz {

/// For what share of the memory each of the three rows trusts the estimate
/// before it.
static constexpr double kTrust[] = {0.2, 0.1, 0.06};
/// The total remembers this many times as many runs.
static constexpr float kMemoryOfTotal = 100;
/// What a run takes at least, with choosing it and passing it on.
static constexpr double kOverheadSeconds = 0.0005;

Prospects::Prospects(MLIRContext &context, size_t passCount, float memory)
    : passCount(passCount), memory(memory) {
  size_t used = 0;
  auto newRow = [&] { return used += passCount; };
  otherRows = {0, newRow(), newRow()};
  llvm::DenseMap<Dialect *, size_t> dialectRows;
  for (Dialect *dialect : context.getLoadedDialects())
    dialectRows[dialect] = newRow();
  for (RegisteredOperationName op : context.getRegisteredOperations())
    rows[op] = {0, dialectRows[&op.getDialect()], newRow()};
}

Prospects::Rows Prospects::rowsOf(OperationName op) const {
  return rows.lookup_or(op, otherRows);
}

Prospects::Record &Prospects::at(size_t row, size_t pass) const {
  return table->records[(row + pass) % table->records.size()];
}

double Prospects::of(const Rows &rows, size_t pass) const {
  const Record &total = table->total;
  if (total.novelty <= 0)
    return 1;
  // These are for one run.
  double novelty = total.novelty / total.runs,
         seconds = total.seconds / total.runs;
  for (auto [row, trust] : llvm::zip(rows, kTrust)) {
    double priorRuns = trust * memory;
    const Record &record = at(row, pass);
    double share = 1 / (record.runs + priorRuns);
    novelty = (record.novelty + novelty * priorRuns) * share;
    seconds = (record.seconds + seconds * priorRuns) * share;
  }
  return (novelty * total.seconds) / (seconds * total.novelty);
}

std::vector<double> Prospects::ofAllPasses(OperationName op) const {
  Rows rows = rowsOf(op);
  std::vector<double> all(passCount);
  for (auto [pass, prospect] : llvm::enumerate(all))
    prospect = of(rows, pass);
  return all;
}

void Prospects::learn(OperationName op, size_t pass, double novelty,
                      double seconds) {
  auto add = [&](Record &record, float runs) {
    float fade = 1 - 1 / runs;
    record = {record.runs * fade + 1,
              record.novelty * fade + static_cast<float>(novelty),
              record.seconds * fade +
                  static_cast<float>(seconds + kOverheadSeconds)};
  };
  add(table->total, kMemoryOfTotal * memory);
  for (size_t row : rowsOf(op))
    add(at(row, pass), memory);
}

} // namespace mlirfuzz
