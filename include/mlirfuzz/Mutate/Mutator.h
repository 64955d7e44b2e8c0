// The mutators, one for each kind of input. They know no engine.
//
// A mutator calls MLIR on IR of its own making, so it may crash. The engines
// run it in a sandbox.

#ifndef MLIRFUZZ_MUTATE_MUTATOR_H
#define MLIRFUZZ_MUTATE_MUTATOR_H

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Mutate/IR/Scaffolding.h"
#include "mlirfuzz/Mutate/Reaction.h"
#include "mlirfuzz/Mutate/SeedPool.h"

namespace mlirfuzz {

/// What mutators work with. The seed pool is finished.
struct MutationContext {
  Workspace &workspace;
  SeedPool &seeds;
  Scoreboard &scores;
  Focus focus;
  /// The module of a mutator while the verifier works on it.
  mlir::Operation *inVerifier = nullptr;
  const Scaffolding *scaffolding = &Scaffolding::of({});
  /// How much an edit to an op promises, against one to other ops.
  std::function<double(mlir::OperationName)> promiseOf =
      [](mlir::OperationName) { return 1.0; };
};

class Mutator {
public:
  virtual ~Mutator() = default;

  /// Does ahead of time what would otherwise be repeated after each crash. If
  /// this crashes too, it is called again in a new fork, and avoids the cause.
  virtual void warmUp() {}

  /// A variant of `parent`, which may be anything; none if this finds none.
  virtual std::optional<Case> mutate(const Case &parent, Random &random) = 0;

  /// The IR of the last mutant with other passes or more, which costs far less
  /// than a new mutant; none if it is time for that.
  virtual std::optional<Case> followUp(const Reaction &, Random &) {
    return std::nullopt;
  }

  /// A part of `parent` that may still do what it does; none if this finds
  /// none.
  virtual std::optional<Case> shrink(const Case & /*parent*/, Random &) {
    return std::nullopt;
  }

  /// After a crash in mutate(): the case that MLIR was working on, if any.
  virtual std::optional<Case> salvage() { return std::nullopt; }
};

using MutatorFactory = std::unique_ptr<Mutator> (*)(MutationContext &);

/// Makes IR that verifies.
std::unique_ptr<Mutator> makeValidIRMutator(MutationContext &context);
/// Makes IR that verifies, and pipelines that concern it.
std::unique_ptr<Mutator> makeIRAndPipelineMutator(MutationContext &context);
/// Makes programs that can be run, and pipelines that concern them.
std::unique_ptr<Mutator> makeProgramMutator(MutationContext &context);
/// `focus`, without the dialects and passes whose programs cannot be run.
Focus focusOnPrograms(Focus focus, mlir::MLIRContext &context);
/// Whether the op is worth having in a program that is to be run.
bool isPartOfPrograms(mlir::OperationName op);
/// Makes IR that parses but often does not verify.
std::unique_ptr<Mutator> makeAlmostValidIRMutator(MutationContext &context);
/// Edits the tokens of custom syntax.
std::unique_ptr<Mutator> makeTextMutator(MutationContext &context);
/// Edits bytecode inside its framing.
std::unique_ptr<Mutator> makeBytecodeMutator(MutationContext &context);
/// Edits SPIR-V instructions.
std::unique_ptr<Mutator> makeSPIRVMutator(MutationContext &context);

/// Makes LLVM IR that LLVM's verifier accepts.
std::unique_ptr<Mutator> makeLLVMMutator(MutationContext &context);
/// Edits the sections and instructions of WebAssembly.
std::unique_ptr<Mutator> makeWasmMutator(MutationContext &context);
/// Makes IR that verifies and has only ops that can be written as `format`.
std::unique_ptr<Mutator> makeExportMutator(MutationContext &context,
                                           Format format);
template <Format F>
std::unique_ptr<Mutator> makeExportMutator(MutationContext &context) {
  return makeExportMutator(context, F);
}

/// Now and then turns one of the options of `translation` on or off.
std::vector<std::string> mutateOptions(std::vector<std::string> options,
                                       const Translation &translation,
                                       Random &random);

/// A number at which code tends to go wrong, or one close to `near`.
int64_t boundaryInteger(Random &random, int64_t near);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_MUTATOR_H
