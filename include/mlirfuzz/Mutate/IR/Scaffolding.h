// The ops that mutation and reduction put around those under test.

#ifndef MLIRFUZZ_MUTATE_IR_SCAFFOLDING_H
#define MLIRFUZZ_MUTATE_IR_SCAFFOLDING_H

#include "mlirfuzz/Case/Pipeline.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlirfuzz {

/// Each is the name of an op; empty if there is none.
struct Scaffolding {
  StringRef constant, poison, branch, conditionalBranch;
  /// Whether there is func.func, with its call and return.
  bool hasFunctions = false;
  /// Whether a cast without operands can stand in for any value.
  bool hasStandIns = false;

  /// What the pipeline's translation can write, or else the usual ops.
  static const Scaffolding &of(const Pipeline &pipeline);
};

/// The dialects that mlir-translate has for writing `format`.
std::vector<std::string> exportableDialects(Format format);

/// Null if the function cannot take an argument of `type`.
mlir::Value appendArgument(mlir::FunctionOpInterface function, mlir::Type type);
/// For a function that has no result yet.
void setResult(mlir::FunctionOpInterface function, mlir::Type type);
// These return whether the function can do without.
bool eraseArguments(mlir::FunctionOpInterface function,
                    const llvm::BitVector &erased);
bool eraseResult(mlir::FunctionOpInterface function, unsigned index);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_SCAFFOLDING_H
