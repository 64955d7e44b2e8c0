// The tally dialect and its pass.

#ifndef MLIRFUZZ_EXAMPLES_TALLY_TALLY_H
#define MLIRFUZZ_EXAMPLES_TALLY_TALLY_H

#include "mlir/IR/DialectRegistry.h"

namespace tally {
void registerAll(mlir::DialectRegistry &registry);
} // namespace tally

#endif // MLIRFUZZ_EXAMPLES_TALLY_TALLY_H
