// A module under mutation, and the moves that all strategies share.
//
// Nothing here or in a strategy knows a dialect under test. The ops of
// Scaffolding.h are used by name, and only where they are registered.

#ifndef MLIRFUZZ_MUTATE_IR_EDITOR_H
#define MLIRFUZZ_MUTATE_IR_EDITOR_H

#include "mlirfuzz/Mutate/IR/Vocabulary.h"
#include "mlirfuzz/Mutate/Mutator.h"

#include "mlir/IR/Builders.h"

namespace mlirfuzz {

class Editor {
public:
  Editor(mlir::ModuleOp module, Random &random, Vocabulary &vocabulary,
         MutationContext &context);

  mlir::ModuleOp module;
  Random &random;
  Vocabulary &vocabulary;
  MutationContext &context;
  mlir::OpBuilder builder;
  mlir::Location location;
  /// The op that the mutation is about, so that a pass can be chosen for it.
  std::optional<mlir::OperationName> subject;

  size_t size() const { return ops.size(); }
  ArrayRef<mlir::Operation *> allOps() const { return ops; }

  /// An op that suits, rarely scaffolding; null if there is none. It becomes
  /// the subject.
  mlir::Operation *pickOp(function_ref<bool(mlir::Operation *)> suits = {});
  mlir::OpOperand *pickOperand();
  /// An op in a body of code, before which another can go; null if none.
  mlir::Operation *pickPosition();
  /// A registered op: of a dialect in the module, or of any.
  std::optional<mlir::OperationName> pickOpName();

  /// The values that `op` could use, nearest first.
  SmallVector<mlir::Value> visibleValues(mlir::Operation *op);

  // Each of these gives a value of `type` that `user` can use, or null.
  mlir::Value existingValue(mlir::Type type, mlir::Operation *user);
  mlir::Value newConstant(mlir::Type type, mlir::Operation *user);
  mlir::Value newPoison(mlir::Type type, mlir::Operation *user);
  mlir::Value newArgument(mlir::Type type, mlir::Operation *user);
  /// A value from nowhere, which is always possible.
  mlir::Value newStandIn(mlir::Type type, mlir::Operation *user);
  /// One of the above; never null.
  mlir::Value anyValue(mlir::Type type, mlir::Operation *user);

  /// Gives the unused results of `op` a use, or passes would just erase it.
  void keepAlive(mlir::Operation *op);
  /// Erases `op`, finding other values for its uses.
  void erase(mlir::Operation *op);
  /// Replaces the op that holds `block` with the contents of the block.
  void inlineBlock(mlir::Block &block);
  /// Finds other values for the operands, at and under `op`, that are not
  /// visible where they are used.
  void repairOperands(mlir::Operation *op);

  /// The verifier's complaint about `op`; none if it is valid. A crash in here
  /// is MLIR's, so the module is left in the context for salvage.
  std::optional<std::string> complaintAbout(mlir::Operation *op);
  /// The result types that `op` infers, if only they keep it from being valid.
  SmallVector<mlir::Type> inferredTypes(mlir::Operation *op,
                                        StringRef complaint);

  /// Creates the op `name` before `position`; null if it is not registered.
  mlir::Operation *create(StringRef name, mlir::Operation *position,
                          mlir::ValueRange operands, mlir::TypeRange results,
                          ArrayRef<mlir::NamedAttribute> attributes = {},
                          mlir::BlockRange successors = {});
  /// Puts an op made from `state` in the place of `op`, with its regions.
  mlir::Operation *rebuild(mlir::Operation *op, mlir::OperationState &state);
  /// Adds an empty function to the symbol table around `near`, and returns its
  /// terminator; null if that is not possible.
  mlir::Operation *addFunction(mlir::Operation *near);
  mlir::StringAttr unusedSymbol(mlir::Operation *table);

private:
  mlir::Operation *declareFunction(mlir::Operation *near,
                                   mlir::TypeRange inputs);

  std::vector<mlir::Operation *> ops;
};

/// All that makes `op`, but for its regions.
mlir::OperationState stateOf(mlir::Operation *op);

bool isTerminator(mlir::Operation *op);

/// Drops or repeats an operand, keeping the sizes of the segments right.
void resizeOperands(mlir::Operation *op, unsigned index, bool drop);

// These change the whole module, and return whether they found anything.
bool replaceType(Editor &editor, mlir::Type from, mlir::Type to);
bool replaceDimension(Editor &editor, int64_t from, int64_t to);

/// Erases many or all of the ops that one op can do without.
bool isolateOp(Editor &editor);

using IRStrategies = ArrayRef<Strategy<Editor>>;
IRStrategies operandStrategies();
IRStrategies typeStrategies();
IRStrategies attributeStrategies();
IRStrategies spliceStrategies();
IRStrategies opStrategies();
IRStrategies regionStrategies();
IRStrategies controlFlowStrategies();
IRStrategies symbolStrategies();
IRStrategies synthesisStrategies();
/// These nearly always make the IR invalid.
IRStrategies breakingStrategies();
/// All of the above, with `keepValid` but for the last.
std::vector<Strategy<Editor>> irStrategies(bool keepValid);

/// Copies `donor`, from another module, to before `position`, with the symbols
/// that it needs and with operands that are visible there.
mlir::Operation *transplant(Editor &editor, mlir::Operation *donor,
                            mlir::Operation *position);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_EDITOR_H
