// Turns code addresses into frames, once for each address.

#ifndef MLIRFUZZ_TRIAGE_SYMBOLIZER_H
#define MLIRFUZZ_TRIAGE_SYMBOLIZER_H

#include "mlirfuzz/Engine/Sandbox.h"
#include "mlirfuzz/Triage/Frame.h"

#include "llvm/ADT/StringMap.h"

namespace mlirfuzz {

class Symbolizer {
public:
  Symbolizer();

  /// The frames at `module+0xoffset`, innermost inlined one first.
  ArrayRef<Frame> lookup(StringRef address);

private:
  /// The debug information takes much memory, which would slow every fork of
  /// this process down.
  Sandbox sandbox;
  llvm::StringMap<std::vector<Frame>> cache;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_SYMBOLIZER_H
