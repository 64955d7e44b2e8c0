// MLIR lists its passes and their options only in the text of --help.

#ifndef MLIRFUZZ_INTERNALS_PASSHELP_H
#define MLIRFUZZ_INTERNALS_PASSHELP_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct PassOption {
  enum Kind : uint8_t { Bool, Integer, Unsigned, Real, Choice, String };
  std::string key;
  Kind kind;
  std::vector<std::string> choices;
};

struct PassEntry {
  std::string name;
  std::vector<PassOption> options;
};

/// Reads the "Passes:" and "Pass Pipelines:" sections of --help.
std::vector<PassEntry> parsePassHelp(StringRef help);

/// Those sections for the passes that this program has registered.
std::string ownPassHelp();

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERNALS_PASSHELP_H
