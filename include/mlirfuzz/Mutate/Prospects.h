// How likely a pass is to do something new if it is run for an op.
//
// Most pairs of op and pass are tried only a few times. So the estimate for a
// pair starts from that for the op's dialect and the pass, which starts from
// that for the pass alone.

#ifndef MLIRFUZZ_MUTATE_PROSPECTS_H
#define MLIRFUZZ_MUTATE_PROSPECTS_H

#include "mlirfuzz/Support/Shared.h"

#include "mlir/IR/OperationSupport.h"

#include <array>

namespace mlirfuzz {

/// What it learns is shared with forked processes.
class Prospects {
public:
  /// `context` has loaded its dialects. Passes are numbers below `passCount`.
  /// An estimate rests on about the last `memory` runs.
  Prospects(mlir::MLIRContext &context, size_t passCount, float memory);

  /// The novelty (see Reaction.h) that a second of `pass` promises for `op`.
  /// That of an average second is 1.
  double of(mlir::OperationName op, size_t pass) const {
    return of(rowsOf(op), pass);
  }
  /// The same for each pass.
  std::vector<double> ofAllPasses(mlir::OperationName op) const;

  /// How many of the remembered runs were of this pair.
  double runsOf(mlir::OperationName op, size_t pass) const {
    return at(rowsOf(op).back(), pass).runs;
  }

  void learn(mlir::OperationName op, size_t pass, double novelty,
             double seconds);

private:
  /// Sums over recent runs.
  struct Record {
    float runs, novelty, seconds;
  };
  /// Where the records of the passes start: for all ops, for the dialect of an
  /// op, and for the op.
  using Rows = std::array<size_t, 3>;
  Rows rowsOf(mlir::OperationName op) const;
  Record &at(size_t row, size_t pass) const;
  double of(const Rows &rows, size_t pass) const;

  size_t passCount;
  float memory;
  llvm::DenseMap<mlir::OperationName, Rows> rows;
  /// For the ops that are not registered.
  Rows otherRows;
  struct Table {
    Record total;
    /// If that is too few, some pairs share a record.
    std::array<Record, 1 << 23> records;
  };
  Shared<Table> table;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_PROSPECTS_H
