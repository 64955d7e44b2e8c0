// What the mutators of MLIR's IR share: which strategies run, and on what
// terms.

#ifndef MLIRFUZZ_MUTATE_IR_IRMUTATOR_H
#define MLIRFUZZ_MUTATE_IR_IRMUTATOR_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

class IRMutator : public Mutator {
public:
  IRMutator(MutationContext &context, bool keepValid)
      : context(context), workspace(context.workspace),
        vocabulary(workspace.context()), strategies(context.scores),
        keepValid(keepValid) {
    strategies.add(irStrategies(keepValid));
  }

  void warmUp() override;
  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> shrink(const Case &parent, Random &random) override;
  std::optional<Case> salvage() override;

protected:
  /// The valid module of `parent`, or else an empty one.
  mlir::ModuleOp open(const Case &parent, Random &random);
  /// Makes `module` the body of `result`.
  void finish(Case &result, OwnedOp module);
  /// Whether an edited module is of use, if it is valid.
  virtual bool suits(mlir::ModuleOp) { return true; }
  virtual std::string print(mlir::ModuleOp module) {
    return printGeneric(module);
  }

  MutationContext &context;
  Workspace &workspace;
  /// The op that the last mutation was about.
  std::optional<mlir::OperationName> subject;

private:
  void learn(const Seed &seed);
  /// A copy of `original` after one strategy; null if none succeeds.
  OwnedOp edit(mlir::Operation *original, bool mustVerify, Random &random);

  /// The seeds that warmUp() has crashed on, and the one that it is at. A patch
  /// can break a seed that the harvest has seen work.
  struct Suspects {
    std::array<const Seed *, 4> seeds;
    size_t count;
  };
  Shared<Suspects> suspects;
  Vocabulary vocabulary;
  StrategySet<Editor> strategies;
  bool keepValid;
  /// Those of the pipeline of the case at hand.
  unsigned flags = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_IRMUTATOR_H
