#include "mlirfuzz/Execute/Oracle.h"

namespace mlirfuzz {

ArrayRef<Oracle> allOracles() {
  static const Oracle table[] = {
#define ORACLE(NAME) describe##NAME##Oracle(),
#include "mlirfuzz/Execute/Oracles.def"
  };
  return table;
}

const Oracle *oracleOf(const Activity &activity) {
  for (const Oracle &oracle : allOracles())
    if (oracle.name == activity.oracle)
      return &oracle;
  return nullptr;
}

CommandLine commandLineFor(const Case &testCase, const Activity &activity) {
  const Oracle *oracle = oracleOf(activity);
  return oracle ? oracle->commandLine(testCase, activity.form)
                : testCase.commandLine();
}

} // namespace mlirfuzz
