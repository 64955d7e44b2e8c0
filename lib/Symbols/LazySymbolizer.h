// Says of an address what LLVM's symbolizer says, with a fraction of its time
// and memory.
//
// For the first address in a unit, LLVM indexes each inlined call of that unit,
// and a unit of the overlay has hundreds of thousands. It leaves that out if
// the index has entries. So this enters each function when it is first needed.

#ifndef MLIRFUZZ_SYMBOLS_LAZYSYMBOLIZER_H
#define MLIRFUZZ_SYMBOLS_LAZYSYMBOLIZER_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/Symbolize/SymbolizableModule.h"

namespace mlirfuzz {

class LazySymbolizer {
public:
  /// `program` must have its debug information in itself.
  static Expected<LazySymbolizer> open(StringRef program);

  llvm::DIInliningInfo framesAt(uint64_t address);

private:
  struct Function {
    uint64_t start;
    /// Null once it has been entered.
    llvm::DWARFDie entry;
  };
  static void listFunctions(llvm::DWARFDie scope, std::vector<Function> &list);
  void enterFunctionAt(uint64_t address);

  llvm::object::OwningBinary<llvm::object::ObjectFile> binary;
  std::unique_ptr<llvm::symbolize::SymbolizableModule> module;
  /// The module owns it.
  llvm::DWARFContext *dwarf = nullptr;
  /// By their start.
  llvm::DenseMap<llvm::DWARFUnit *, std::vector<Function>> functions;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_LAZYSYMBOLIZER_H
