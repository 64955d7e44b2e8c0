// What broke, where, and who is to blame.

#ifndef MLIRFUZZ_FAULT_FAULT_H
#define MLIRFUZZ_FAULT_FAULT_H

#include "mlirfuzz/Fault/Activity.h"
#include "mlirfuzz/Fault/Failure.h"
#include "mlirfuzz/Fault/RunnerTest.h"

namespace mlirfuzz {

/// What sort of thing a culprit is.
enum class Culprit : uint8_t {
  /// The blamed function itself. For the others, that is only a driver.
  Function,
  Pattern,
  Folder,
  OpParser,
  Op,
  Pass,
  Stage
};
ArrayRef<StringRef> namesOf(Culprit);

struct Blame {
  Culprit sort = Culprit::Stage;
  /// How the title names the culprit.
  std::string culprit;
  /// The blamed frame; empty if there is no stack. Prebuilt code has no file.
  std::string function, file;
  int64_t line = 0;
  /// Where a utility failed by its own doing, whoever called it; else empty.
  std::string utilitySite;
  /// In the verifier: the line of the op's verifier that led to the fault.
  std::string entrySite;
  /// Equal for failures that one mistake could give, such as all bad pointers.
  /// It is only ever compared.
  std::string failureKey;
  /// Where the culprit is, such as "MLIRTosaDialect"; empty if unknown.
  std::string library;

  /// `file:line`, as far as known.
  std::string location() const {
    return line ? file + ":" + std::to_string(line) : file;
  }

  void fields(this auto &self, auto visit) {
    visit("culprit_sort", self.sort);
    visit("culprit", self.culprit);
    visit("function", self.function);
    visit("file", self.file);
    visit("line", self.line);
    visit("utility_site", self.utilitySite);
    visit("entry_site", self.entrySite);
    visit("failure", self.failureKey);
    visit("library", self.library);
  }
};

/// The oracle for wrong code, and the form of its faults that are disputed.
inline constexpr llvm::StringLiteral kWrongCodeOracle = "wrong-code",
                                     kDisputedForm = "disputed";

struct Fault {
  Failure failure;
  Activity activity;
  Blame blame;
  std::string signature, title;
  /// The failure and the stacks, for people.
  std::string log;
  /// Only for wrong code.
  RunnerTest test;

  bool isWrongCode() const { return failure.kind == Kind::WrongCode; }
  /// Whether it is wrong code that maintainers may not call a bug.
  bool isDisputed() const { return activity.form == kDisputedForm; }
  /// Stands for the signature.
  std::string id() const;

  /// Sets the signature and the title from the parts above. `place` and
  /// `detail` are what else tells this fault from others. Users store ids, so
  /// what a fault gives for these must never change.
  void identify(StringRef place, StringRef detail);
  /// Sets only the title.
  void entitle();

  void fields(this auto &self, auto visit) {
    visit("failure", self.failure);
    visit("activity", self.activity);
    visit("blame", self.blame);
    visit("signature", self.signature);
    visit("title", self.title);
    visit("log", self.log);
    visit("test", self.test);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_FAULT_FAULT_H
