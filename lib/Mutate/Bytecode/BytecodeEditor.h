// A bytecode file under mutation.

#ifndef MLIRFUZZ_LIB_MUTATE_BYTECODE_BYTECODEEDITOR_H
#define MLIRFUZZ_LIB_MUTATE_BYTECODE_BYTECODEEDITOR_H

#include "mlirfuzz/Case/BytecodeFile.h"
#include "mlirfuzz/Mutate/Mutator.h"

namespace mlirfuzz {

struct BytecodeEditor {
  BytecodeFile file;
  Random &random;
  SeedPool &seeds;

  using Entries = std::vector<BytecodeFile::Entry> BytecodeFile::*;
  Entries pickTable();
  /// Most entries are locations, so each kind, the first byte, gets one share.
  BytecodeFile::Entry *pickEntry();
  /// A seed, or this file, to take entries from.
  BytecodeFile donor();

  /// A number that is likely to pass a range check: as an index, a count, or
  /// either of them with a flag in the lowest bit.
  uint64_t otherNumber(uint64_t old);
  /// Changes one varint. With `keepSize`, lengths that frame it stay right.
  bool editNumbers(std::string &data, bool keepSize);
};

ArrayRef<Strategy<BytecodeEditor>> bytecodeStrategies();

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_MUTATE_BYTECODE_BYTECODEEDITOR_H
