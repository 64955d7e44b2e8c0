// Chooses passes that concern the IR, with their options and nesting.

#ifndef MLIRFUZZ_MUTATE_PIPELINEMUTATOR_H
#define MLIRFUZZ_MUTATE_PIPELINEMUTATOR_H

#include "mlirfuzz/Mutate/Mutator.h"
#include "mlirfuzz/Mutate/Prospects.h"

#include "llvm/ADT/MapVector.h"

namespace mlirfuzz {

class PipelineMutator {
public:
  explicit PipelineMutator(MutationContext &context);

  /// Changes `pipeline`, with the op `subject` of `module` in mind.
  void mutate(Pipeline &pipeline, mlir::ModuleOp module,
              mlir::OperationName subject, Random &random);

  /// Drops the steps that are out of focus, nests the others to suit `module`,
  /// and adds one if none is left. Charges the current mutant to the passes.
  void fit(Pipeline &pipeline, mlir::ModuleOp module,
           mlir::OperationName subject, Random &random);

  /// A step for `subject` that can run on `module`, and is none of `tried`.
  /// None if the one that comes up promises less than a new mutant.
  std::optional<PassStep> otherStep(mlir::ModuleOp module,
                                    mlir::OperationName subject,
                                    ArrayRef<PassStep> tried, Random &random);

  /// Charges the current mutant to the pass of `step`.
  void charge(const PassStep &step);

  /// Takes note of a run of `step` that was chosen for `subject`.
  void learn(const PassStep &step, mlir::OperationName subject,
             const Reaction &reaction);
  /// See Prospects::of().
  double prospectOf(const PassStep &step, mlir::OperationName subject) const;

private:
  struct PassFacts {
    bool isAllowed;
    Scoreboard::Arm arm;
    /// The lists of options that the seeds use.
    std::vector<std::vector<std::string>> seenOptions;
    /// One instance, to ask where it can run; null until then.
    std::unique_ptr<mlir::OpPassManager> instance;
  };
  /// Indices into the catalog, and how often seeds pair them with something.
  using Affinity = llvm::MapVector<size_t, double>;

  /// For each pass, the chance that it concerns `op`, as far as the seeds and
  /// the names of the passes tell.
  ArrayRef<float> chancesFor(mlir::OperationName op);

  PassStep newStep(mlir::OperationName subject, Random &random);
  void mutateOptions(PassStep &step, Random &random);
  bool canRunOn(size_t pass, mlir::Operation *op);
  void place(PassStep &step, mlir::ModuleOp module, Random &random);

  MutationContext &context;
  std::vector<PassFacts> passes;
  llvm::DenseMap<mlir::OperationName, Affinity> byOp;
  llvm::StringMap<Affinity> byDialect;
  Affinity general, all;
  llvm::DenseMap<mlir::OperationName, std::vector<float>> chances;
  Prospects prospects;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_PIPELINEMUTATOR_H
