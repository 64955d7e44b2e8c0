// What MLIR was doing when it failed.

#ifndef MLIRFUZZ_FAULT_ACTIVITY_H
#define MLIRFUZZ_FAULT_ACTIVITY_H

#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

/// The stages of running a case, in order.
enum class Stage : uint8_t {
  Setup,
  /// A library of the format's own, which is not MLIR, is reading the input.
  Validate,
  Parse,
  Verify,
  Pass,
  VerifyOutput,
  Print,
  Translate,
  /// An oracle is running MLIR for a check of its own.
  Oracle,
  Done
};
ArrayRef<StringRef> namesOf(Stage);

struct Activity {
  Stage stage = Stage::Setup;
  std::string pass, pattern, op;
  /// Whether `op` was being folded, or had just been.
  bool folded = false;
  /// The oracle that was checking, and the form of the IR that it was at, such
  /// as "round-trip" and "bytecode".
  std::string oracle, form;

  /// Whether the input had passed the verifier.
  bool hadValidInput() const { return stage > Stage::Verify; }
  /// The stage for people. That of an oracle has the oracle's name.
  StringRef stageName() const {
    return stage == Stage::Oracle ? StringRef(oracle) : nameOf(stage);
  }

  void fields(this auto &self, auto visit) {
    visit("stage", self.stage);
    visit("pass", self.pass);
    visit("pattern", self.pattern);
    visit("op", self.op);
    visit("folded", self.folded);
    visit("oracle", self.oracle);
    visit("form", self.form);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_FAULT_ACTIVITY_H
