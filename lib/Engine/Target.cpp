#include "mlirfuzz/Engine/Target.h"

#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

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

std::vector<Input> readCrashFile(StringRef path,
                                 const std::optional<Step> &given) {
  StringRef name = llvm::sys::path::filename(path);
  const Target *harness = nullptr;
  for (const Target &target : allTargets())
    if (name.contains(("-" + target.name + "-fuzzer").str()) &&
        (!harness || harness->name.size() < target.name.size()))
      harness = &target;
  if (!harness || given || !isArtifact(path))
    return readInputs(path, given);
  Input input{printable(path)};
  Expected<std::string> bytes = readInputFile(path);
  Expected<Case> testCase = bytes ? harness->decode(*bytes) : bytes.takeError();
  input.problem = toString(std::move(testCase).moveInto(input.testCase));
  return {input};
}

bool Target::takes(Format other) const {
  return infoOf(format).sharesReaderWith(infoOf(other));
}

double Target::timeLimit(StringRef input) const {
  // A usual input takes a millisecond.
  return (passesUnderTest ? 0.15 : 0.05) +
         static_cast<double>(input.size()) * 1e-5;
}

/// Gives `testCase` the target's pipeline, if it has one.
static void imposePipeline(const Target &target, Case &testCase) {
  if (!target.pipeline || !infoOf(testCase.format).isText())
    return;
  Pipeline imposed = llvm::cantFail(Pipeline::parse(*target.pipeline));
  imposed.flags |= testCase.pipeline.flags & Pipeline::AllowUnregistered;
  const Translation &translation = imposed.translation
                                       ? infoOf(*imposed.translation).exporting
                                       : infoOf(testCase.format).importing;
  for (const std::string &option : testCase.pipeline.formatOptions)
    if (llvm::is_contained(translation.options,
                           StringRef(option).split('=').first))
      imposed.formatOptions.push_back(option);
  testCase.pipeline = std::move(imposed);
}

Expected<Case> Target::decode(StringRef input) const {
  const FormatInfo &info = infoOf(format);
  // Our own seeds are kept as assembly.
  if (info.assembly && info.assembly->detect(input)) {
    Expected<std::string> binary = info.assembly->assemble(input);
    return binary ? Case::decode(*binary, format) : binary.takeError();
  }
  Expected<Case> testCase = Case::decode(input, formatAsReadBy(format, input));
  if (testCase)
    imposePipeline(*this, *testCase);
  return testCase;
}

std::string Target::encode(Case testCase) const {
  imposePipeline(*this, testCase);
  return testCase.encode();
}

} // namespace mlirfuzz
