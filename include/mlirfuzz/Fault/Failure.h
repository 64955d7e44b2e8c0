// What broke, without regard to where.

#ifndef MLIRFUZZ_FAULT_FAILURE_H
#define MLIRFUZZ_FAULT_FAILURE_H

#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

enum class Kind : uint8_t {
#define KIND(ID, NAME, RANK, TITLE) ID,
#include "mlirfuzz/Fault/Kinds.def"
};

struct KindInfo {
  StringRef name;
  int64_t rank;
  StringRef title;
};
const KindInfo &infoOf(Kind kind);

/// The kind that a stored name, or a sanitizer's, stands for.
Kind kindNamed(StringRef name);

/// What blame and grouping need to know of a failure beyond its kind.
enum class Symptom : uint8_t {
  None,
  /// A cast to a type that the value does not have.
  BadCast,
  /// Memory that is not the code's to use. Which error that gives is chance.
  BadPointer,
  /// A division by zero.
  BadDivision,
  /// One allocation of an absurd size.
  HugeSize,
  /// Memory that grows without end.
  Growth,
  /// A number used as the key of a hash table that reserves it.
  ReservedKey,
  /// Text or bytes that cannot be read back, and no one op's parser says so.
  SharedSyntax
};
ArrayRef<StringRef> namesOf(Symptom);

struct Failure {
  Failure() = default;
  Failure(Kind kind, StringRef message, StringRef generalMessage,
          Symptom symptom = Symptom::None);

  Kind kind = Kind::Unknown;
  /// The kind's name, or a sanitizer's own for the error.
  std::string name;
  /// The failure as reported, and the part of it that no input changes.
  std::string message, generalMessage;
  Symptom symptom = Symptom::None;

  /// Whether it strikes at an arbitrary moment: a hang, or memory growth.
  bool isExhaustion() const {
    return kind == Kind::Hang || symptom == Symptom::Growth;
  }

  void fields(this auto &self, auto visit) {
    visit("kind", self.kind);
    visit("name", self.name);
    visit("message", self.message);
    visit("general_message", self.generalMessage);
    visit("symptom", self.symptom);
  }
};

/// A diagnostic without the types, numbers and names that vary with the input.
std::string generalizeMessage(StringRef message);

} // namespace mlirfuzz

#endif // MLIRFUZZ_FAULT_FAILURE_H
