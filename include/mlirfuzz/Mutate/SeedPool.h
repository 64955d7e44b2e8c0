// The seeds of a target, indexed by the ops that they mention.

#ifndef MLIRFUZZ_MUTATE_SEEDPOOL_H
#define MLIRFUZZ_MUTATE_SEEDPOOL_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Mutate/Scoreboard.h"

#include "mlir/IR/OperationSupport.h"
#include "mlirfuzz/Mutate/Focus.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlirfuzz {

struct Seed {
  Case testCase;
  SmallVector<mlir::OperationName, 0> ops;
  /// Whether the harvest has seen this build of MLIR read it without a crash.
  bool isHarvested;
};

/// The registered ops whose names are in `testCase`.
SmallVector<mlir::OperationName, 0> opsNamedIn(const Case &testCase,
                                               mlir::MLIRContext &context);

class SeedPool {
public:
  SeedPool(mlir::MLIRContext &context, Scoreboard &scores)
      : context(context), scores(scores) {}

  void add(Case testCase, bool isHarvested);
  /// Adds the cases under `path` that are in a format that suits.
  Error addFiles(StringRef path, function_ref<bool(Format)> suits);
  /// Adds a folder of the harvest.
  void addHarvest(StringRef folder);
  void dropIf(function_ref<bool(const Seed &)> isUnwanted) {
    llvm::erase_if(seeds, isUnwanted);
  }
  /// Ends the adding.
  void finish(const Focus &focus);

  ArrayRef<Seed> all() const { return seeds; }
  /// The seeds in the order in which to run them unmutated: the user's first,
  /// then those in focus, with rare ops before common ones.
  ArrayRef<const Seed *> sweepOrder() const { return order; }

  /// A seed such that rare ops and opcodes get their turn; null if there is
  /// none.
  const Seed *pick(Random &random);
  /// A seed such that each pass gets its turn, with each set of options that
  /// the seeds have; null if there is a focus, or none has a pass.
  const Seed *pickByPass(Random &random) const;
  /// A seed that has `op`; null if there is none.
  const Seed *pickWith(mlir::OperationName op, Random &random) const;

  using SeedsByOpcode = llvm::MapVector<unsigned, std::vector<const Seed *>>;
  /// The seeds by the opcodes that they have, in a format that has any. Those
  /// are roughly the ones that MLIR supports.
  const SeedsByOpcode &opcodes() const { return byOpcode; }

  /// The ops of a dialect, which is picked by its size and yield.
  ArrayRef<mlir::OperationName> pickDialect(Random &random);
  ArrayRef<mlir::OperationName> opsOf(StringRef dialect) const;
  /// Charges the current mutant to the dialect of `op`.
  void charge(mlir::OperationName op);

private:
  struct DialectEntry {
    StringRef name;
    std::vector<mlir::OperationName> ops;
    double prior;
    Scoreboard::Arm arm;
  };
  const DialectEntry *find(StringRef dialect) const;

  mlir::MLIRContext &context;
  Scoreboard &scores;
  std::vector<Seed> seeds;
  std::vector<const Seed *> order, own, focused;
  std::vector<DialectEntry> dialects;
  llvm::DenseMap<mlir::OperationName, std::vector<const Seed *>> byOp;
  SeedsByOpcode byOpcode;
  llvm::MapVector<size_t, std::vector<const Seed *>> byStep;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_SEEDPOOL_H
