#include "mlirfuzz/Engine/RecentIR.h"

namespace mlirfuzz {

bool RecentIR::isOf(const Case &testCase) const {
  return input && testCase.body == body && testCase.pipeline.flags == flags;
}

const RecentIR::State *RecentIR::find(const Case &testCase) const {
  if (!isOf(testCase))
    return nullptr;
  ArrayRef<PassStep> steps = testCase.pipeline.steps;
  return output && !steps.empty() &&
                 steps.drop_back() == ArrayRef(output->steps)
             ? &*output
             : &*input;
}

void RecentIR::add(const Case &testCase, ArrayRef<PassStep> steps,
                   mlir::Operation *root) {
  if (!steps.empty()) {
    output = State{steps, root->clone()};
  } else if (!isOf(testCase)) {
    body = testCase.body;
    flags = testCase.pipeline.flags;
    input = State{{}, root->clone()};
    output.reset();
  }
}

} // namespace mlirfuzz
