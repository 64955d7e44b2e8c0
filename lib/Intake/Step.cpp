#include "mlirfuzz/Intake/Step.h"

#include "mlir/Support/ToolUtilities.h"

namespace mlirfuzz {

Expected<Case> Step::on(StringRef bytes) const {
  const std::optional<Assembly> &assembly = infoOf(format).assembly;
  Case testCase{formatAsReadBy(format, bytes), pipeline, bytes.str()};
  if (assembly && assembly->detect(bytes))
    if (Error error = assembly->assemble(bytes).moveInto(testCase.body))
      return error;
  // A case writes its own RUN line.
  if (infoOf(testCase.format).isText())
    testCase.body = splitRunLine(bytes, testCase.format).second;
  return testCase;
}

/// Whether only a running shell, or lit's configuration, knows what it means.
static bool isUnknownSubstitution(StringRef word) {
  if (word.starts_with("%"))
    return word != "%s" && !word.starts_with("%t") && !word.contains('/');
  return word.starts_with("<(") || word.starts_with("`") ||
         (word.starts_with("$") && !word.contains('.'));
}

/// Sets the steps of a call of mlir-translate, which `step` has the flags of.
static void addTranslation(Call &call, Step step,
                           std::optional<Format> imported,
                           std::optional<Format> thereAndBack) {
  if (!step.pipeline.steps.empty()) {
    call.problem = "mlirfuzz does not have mlir-translate's flag '-" +
                   step.pipeline.steps.front().name + "'";
  } else if (thereAndBack) {
    Step back{*thereAndBack, step.pipeline};
    step.pipeline.translation = thereAndBack;
    call.steps = {std::move(step), std::move(back)};
  } else if (imported.has_value() == step.pipeline.translation.has_value()) {
    call.problem = "mlir-translate needs exactly one translation";
  } else {
    step.format = imported.value_or(Format::Text);
    call.steps = {std::move(step)};
  }
}

Call readCall(ToolCall::Tool tool, ArrayRef<std::string> arguments) {
  Call call;
  Step step;
  std::vector<std::string> flags;
  std::optional<Format> imported, thereAndBack;
  for (const std::string &argument : joinValuesToFlags(arguments)) {
    StringRef word = argument;
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-")) {
      if (isUnknownSubstitution(word))
        step.leftOut.push_back({argument, "its value is not known", true});
      else if (call.input.empty())
        call.input = argument;
      else
        step.leftOut.push_back({argument, "the tool takes one input", true});
      continue;
    }
    auto isNamed = [&](StringRef flag) {
      return !flag.empty() && flag == name;
    };
    if (name == "o")
      call.output = value;
    else if (name == "split-input-file")
      call.splitMarker = value.empty() ? mlir::kDefaultSplitMarker : value;
    else if (auto format = findFormat([&](const FormatInfo &info) {
               return tool == ToolCall::Translate &&
                      isNamed(info.roundTripFlag);
             }))
      thereAndBack = format;
    else if (auto format = findFormat([&](const FormatInfo &info) {
               return isNamed(info.importing.flag);
             }))
      imported = format;
    else
      flags.push_back(argument);
  }
  if (Error error =
          Pipeline::fromFlags(flags, step.leftOut).moveInto(step.pipeline))
    call.problem = toString(std::move(error));
  else if (tool == ToolCall::Translate)
    addTranslation(call, std::move(step), imported, thereAndBack);
  else if (imported)
    call.problem = "mlir-opt imports nothing; that is a flag of mlir-translate";
  else
    call.steps = {std::move(step)};
  return call;
}

Pipeline joinPasses(Pipeline first, ArrayRef<Step> later) {
  for (const Step &step : later) {
    if (first.translation || first.isNested() || step.pipeline.isNested())
      break;
    llvm::append_range(first.steps, step.pipeline.steps);
    first.flags |= step.pipeline.flags;
    first.translation = step.pipeline.translation;
  }
  return first;
}

} // namespace mlirfuzz
