#include "mlirfuzz/Fault/Activity.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Stage) {
  static constexpr StringRef names[] = {
      "setup",         "validate", "parse",     "verify", "pass",
      "verify-output", "print",    "translate", "oracle", "done"};
  return names;
}

} // namespace mlirfuzz
