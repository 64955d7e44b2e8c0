// The passes of an mlir-opt-like program, and their options.

#ifndef MLIRFUZZ_EXECUTE_PASSCATALOG_H
#define MLIRFUZZ_EXECUTE_PASSCATALOG_H

#include "mlirfuzz/Case/Case.h"

#include "llvm/ADT/StringMap.h"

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

class PassCatalog {
public:
  /// Reads the "Passes:" and "Pass Pipelines:" sections of --help.
  explicit PassCatalog(StringRef help);

  /// The passes that this program has.
  static const PassCatalog &get();

  ArrayRef<PassEntry> passes() const { return entries; }
  std::optional<size_t> indexOf(StringRef name) const;

  /// Fails, naming the closest pass, if there is none called `name`.
  Error checkKnown(StringRef name) const;
  /// Fails if the case is unsafe or asks for an unknown pass.
  Error check(const Case &testCase) const;
  Error check(const PassStep &step, StringRef body = "") const;

private:
  std::vector<PassEntry> entries;
  llvm::StringMap<size_t> indices;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_PASSCATALOG_H
