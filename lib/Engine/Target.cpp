#include "mlirfuzz/Engine/Target.h"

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

bool Target::takes(Format other) const {
  return other == format ||
         (infoOf(format).isReadByOpt() && infoOf(other).isReadByOpt());
}

double Target::timeLimit(StringRef input) const {
  // A usual input takes a millisecond.
  return (passesUnderTest ? 0.15 : 0.05) +
         static_cast<double>(input.size()) * 1e-5;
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
  const FormatInfo &info = infoOf(format);
  // Our own seeds are kept as assembly.
  if (info.assembly && info.assembly->detect(input)) {
    Expected<std::string> binary = info.assembly->assemble(input);
    return binary ? Case::decode(*binary, format) : binary.takeError();
  }
  Format announced = detectFormat(input);
  Expected<Case> testCase =
      Case::decode(input, takes(announced)     ? announced
                          : info.isReadByOpt() ? Format::Text
                                               : format);
  if (testCase)
    imposePipeline(*this, *testCase);
  return testCase;
}

std::string Target::encode(Case testCase) const {
  imposePipeline(*this, testCase);
  return testCase.encode();
}

} // namespace mlirfuzz
