// All in which the versions of MLIR that we build on differ: 22, 23 and main.

#ifndef MLIRFUZZ_INTERNALS_VERSIONS_H
#define MLIRFUZZ_INTERNALS_VERSIONS_H

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/DataExtractor.h"

namespace mlirfuzz {

inline constexpr bool kDenseMapReservesKeys = LLVM_VERSION_MAJOR < 23;

inline SmallVector<StringRef>
dialectNamesIn(const mlir::DialectRegistry &registry) {
#if LLVM_VERSION_MAJOR >= 23
  return llvm::to_vector_of<StringRef>(registry.getRegisteredDialectNames());
#else
  return llvm::to_vector_of<StringRef>(registry.getDialectNames());
#endif
}

/// The constant address of the element `index` of `type` from `base`.
inline llvm::Constant *elementPointer(llvm::Type *type, llvm::Constant *base,
                                      llvm::Constant *index,
                                      llvm::GEPNoWrapFlags flags) {
#if LLVM_VERSION_MAJOR >= 24
  return llvm::ConstantExpr::getGetElementPtr(llvm::DataLayout(), type, base,
                                              index, flags);
#else
  return llvm::ConstantExpr::getGetElementPtr(type, base, index, flags);
#endif
}

inline llvm::DataExtractor littleEndianReader(StringRef bytes) {
#if LLVM_VERSION_MAJOR >= 23
  return {bytes, /*IsLittleEndian=*/true};
#else
  return {bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0};
#endif
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_VERSIONS_H
