// What the mutators of MLIR's IR share: which strategies run, and on what
// terms.

#ifndef MLIRFUZZ_MUTATE_IR_IRMUTATOR_H
#define MLIRFUZZ_MUTATE_IR_IRMUTATOR_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

class IRMutator : public Mutator {
public:
  /// Strategies whose names start as one of `without` does are not used.
  IRMutator(MutationContext &context, bool keepValid,
            ArrayRef<StringRef> without = {});

  void warmUp() override;
  std::optional<Case> mutate(const Case &parent, Random &random) override;
  std::optional<Case> shrink(const Case &parent, Random &random) override;
  std::optional<Case> salvage() override;

protected:
  /// The valid module of `parent`, or else an empty one.
  mlir::ModuleOp open(const Case &parent, Random &random);
  /// Makes `module` the body of `result`.
  void finish(Case &result, OwnedOp module);
  /// What the passes of `parent` make of it, unless that has more than `maxOps`
  /// ops.
  std::optional<Case> lowerOnce(const Case &parent, size_t maxOps);
  /// An op of `module` to choose a pass for.
  mlir::OperationName pickSubject(mlir::ModuleOp module, Random &random);
  /// Follows each strategy.
  virtual void repair(Editor &) {}
  /// Whether an edited module is of use, if it is valid.
  virtual bool suits(mlir::ModuleOp) { return true; }
  virtual std::string print(mlir::ModuleOp module) {
    return printGeneric(module);
  }
  virtual std::string printUnverified(mlir::ModuleOp module) {
    return print(module);
  }

  MutationContext &context;
  Workspace &workspace;
  Vocabulary vocabulary;
  /// The chance of a further edit to a mutant. Most crashes lie several edits
  /// away from a test, and an edit costs less than a run.
  double furtherEdit = 0.6;
  /// The op that the last mutation was about.
  std::optional<mlir::OperationName> subject;
  /// The ops of all its edits; after a crash, that of the one that crashed.
  SmallVector<mlir::OperationName> edited;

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

  /// The strategy whose edit is being verified.
  std::optional<Scoreboard::Arm> armInVerifier;
  StrategySet<Editor> strategies;
  bool keepValid;
  /// Those of the pipeline of the case at hand.
  unsigned flags = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_IRMUTATOR_H
