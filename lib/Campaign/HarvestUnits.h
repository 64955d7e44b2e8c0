// Cuts the module of a test into the small ones that become seeds.

#ifndef MLIRFUZZ_LIB_CAMPAIGN_HARVESTUNITS_H
#define MLIRFUZZ_LIB_CAMPAIGN_HARVESTUNITS_H

#include "mlirfuzz/Execute/Workspace.h"

namespace mlirfuzz {

/// A module for each top-level op of `module`, with the symbols that it needs.
std::vector<OwnedOp> splitModule(mlir::Operation *module);

/// A SPIR-V module with the body of the function that ends `unit`; null unless
/// that consists of SPIR-V ops. Most tests of single ops have no such module.
OwnedOp asSPIRVModule(mlir::ModuleOp unit);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_CAMPAIGN_HARVESTUNITS_H
