#include "mlirfuzz/Engine/Target.h"

#include "mlirfuzz/Case/SPIRV.h"

namespace mlirfuzz {

static std::vector<Target> &targets() {
  static std::vector<Target> all;
  return all;
}

RegisterTarget::RegisterTarget(Target target) {
  targets().push_back(std::move(target));
}

ArrayRef<Target> allTargets() { return targets(); }

const Target *findTarget(StringRef name) {
  const Target *found = llvm::find_if(
      allTargets(), [&](const Target &target) { return target.name == name; });
  return found == allTargets().end() ? nullptr : found;
}

/// Gives `testCase` the target's pipeline, if it has one.
static void imposePipeline(const Target &target, Case &testCase) {
  if (!target.pipeline || testCase.format != Format::Text)
    return;
  unsigned flags = testCase.pipeline.flags & Pipeline::AllowUnregistered;
  testCase.pipeline = llvm::cantFail(Pipeline::parse(*target.pipeline));
  testCase.pipeline.flags |= flags;
}

Expected<Case> Target::decode(StringRef input) const {
  if (format == Format::SPIRV) {
    // Our own seeds are kept as assembly.
    if (!isSPIRVAssembly(input))
      return Case::decode(input, format);
    Expected<std::string> binary = assembleSPIRV(input);
    return binary ? Case::decode(*binary, format) : binary.takeError();
  }
  // As for mlir-opt, the first bytes decide between text and bytecode.
  Expected<Case> testCase = Case::decode(
      input, detectFormat(input) == Format::Bytecode ? Format::Bytecode
                                                     : Format::Text);
  if (testCase)
    imposePipeline(*this, *testCase);
  return testCase;
}

std::string Target::encode(Case testCase) const {
  imposePipeline(*this, testCase);
  return testCase.encode();
}

} // namespace mlirfuzz
