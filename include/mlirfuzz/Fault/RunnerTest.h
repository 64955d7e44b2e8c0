// A test that shows wrong code with MLIR's own tools.

#ifndef MLIRFUZZ_FAULT_RUNNERTEST_H
#define MLIRFUZZ_FAULT_RUNNERTEST_H

#include "mlirfuzz/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlirfuzz {

struct RunnerTest {
  /// The program with a `main`; empty if the runner cannot show the fault.
  std::string program;
  /// The lines that it must print; none if only a run without the pass can
  /// tell.
  std::vector<std::string> expected;
  /// The flags of each call of mlir-opt that takes it down to the llvm dialect.
  std::vector<std::string> lowering;
  /// Why there is no program.
  std::string obstacle;

  void fields(this auto &self, auto visit) {
    visit("program", self.program);
    visit("expected", self.expected);
    visit("lowering", self.lowering);
    visit("obstacle", self.obstacle);
  }
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_FAULT_RUNNERTEST_H
