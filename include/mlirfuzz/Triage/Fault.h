// What broke, where, and who is to blame.

#ifndef MLIRFUZZ_TRIAGE_FAULT_H
#define MLIRFUZZ_TRIAGE_FAULT_H

#include "mlirfuzz/Execute/Probe.h"
#include "mlirfuzz/Triage/Symbolizer.h"

namespace mlirfuzz {

struct Fault {
  /// One of those in docs/findings.md, or a sanitizer's name for the error.
  std::string kind;
  /// The failure as reported, and the part of it that no input changes.
  std::string message, generalMessage;
  Stage stage = Stage::Setup;
  std::string pass, pattern, op;
  /// Whether `op` was being folded, or had just been.
  bool folded = false;

  /// Innermost first.
  std::vector<Frame> stack;
  /// The failure and the stacks, for people.
  std::string log;

  /// The blamed frame; empty if there is no stack.
  Frame blamed;
  /// The function, pattern, folder or pass that the title names.
  std::string culprit;
  /// Where a utility failed by its own doing, whoever called it; else empty.
  std::string utilitySite;
  /// The call that failed in the blamed frame, if that is not where it failed.
  std::string callee;
  /// The type that a failed cast expected.
  std::string castTarget;
  /// In the verifier: the line of the op's verifier that led to the fault.
  std::string entrySite;
  std::string signature, title;

  /// Stands for the signature.
  std::string id() const;
  /// Whether the input had passed the verifier.
  bool hadValidInput() const { return stage > Stage::Verify; }
  /// Whether it strikes at an arbitrary moment: a hang, or memory growth.
  bool isExhaustion() const {
    return kind == "hang" || generalMessage == "memory grows";
  }
};

/// Reads the failure and the stack from a crashed process's standard error.
Fault readCrashLog(StringRef log, Symbolizer &symbolizer);

/// Fills in the fields from `blamed` on.
void assignBlame(Fault &fault);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_FAULT_H
