// Turns code addresses into frames, once for each address.

#ifndef MLIRFUZZ_SYMBOLS_SYMBOLIZER_H
#define MLIRFUZZ_SYMBOLS_SYMBOLIZER_H

#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/ADT/StringMap.h"

namespace mlirfuzz {

/// `module+0xoffset` for an address of this process or of one of its forks.
std::string locateAddress(uintptr_t address);

/// Reads debug information, in the process that calls it.
class DebugInfoReader : public Service {
public:
  /// The frames at `module+0xoffset`, innermost inlined one first.
  std::vector<Frame> framesAt(StringRef address);
};

class Symbolizer {
public:
  Symbolizer();

  /// As DebugInfoReader::framesAt(). A missing frame would change an id, so
  /// this exits with an error if its helper is killed again and again.
  ArrayRef<Frame> lookup(StringRef address);

private:
  /// The debug information takes much memory, which would slow every fork of
  /// this process down.
  Sandbox<DebugInfoReader> sandbox;
  llvm::StringMap<std::vector<Frame>> cache;
};

/// From now on, a crash of this process or of a fork outside a sandbox prints a
/// stack with names and lines.
void explainOwnCrashes();

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_SYMBOLIZER_H
