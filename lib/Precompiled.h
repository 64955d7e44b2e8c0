// The headers that most of the library needs.

#ifndef MLIRFUZZ_LIB_PRECOMPILED_H
#define MLIRFUZZ_LIB_PRECOMPILED_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

#include <random>

#endif // MLIRFUZZ_LIB_PRECOMPILED_H
