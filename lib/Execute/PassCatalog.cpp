#include "mlirfuzz/Execute/PassCatalog.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Support/Process.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSwitch.h"

#include <unistd.h>

namespace mlirfuzz {

static PassOption parseOption(StringRef line) {
  auto [key, type] = llvm::getToken(line.ltrim('-')).first.split('=');
  return {key.str(),
          llvm::StringSwitch<PassOption::Kind>(type)
              .Case("", PassOption::Bool)
              .Cases({"<int>", "<long>"}, PassOption::Integer)
              .Cases({"<uint>", "<ulong>"}, PassOption::Unsigned)
              .Case("<number>", PassOption::Real)
              .Case("<value>", PassOption::Choice)
              .Default(PassOption::String),
          {}};
}

PassCatalog::PassCatalog(StringRef help) {
  constexpr size_t passIndent = 6, optionIndent = 8;
  for (StringRef line : llvm::split(help.split("    Passes:\n").second, '\n')) {
    StringRef text = line.ltrim(' ');
    size_t indent = line.size() - text.size();
    if (indent == passIndent && text.consume_front("--")) {
      StringRef name = llvm::getToken(text).first;
      indices[name] = entries.size();
      entries.push_back({name.str(), {}});
    } else if (entries.empty()) {
      continue;
    } else if (indent == optionIndent && text.starts_with("--")) {
      entries.back().options.push_back(parseOption(text));
    } else if (text.consume_front("=") && !entries.back().options.empty()) {
      entries.back().options.back().choices.push_back(
          llvm::getToken(text).first.str());
    } else if (indent == 2 && text.starts_with("-")) {
      break; // The tool's other flags follow.
    }
  }
}

/// MLIR lists its passes and their options only in the help of this flag, and
/// only on standard output.
static std::string capturePassHelp() {
  projectRegistry();
  static mlir::PassPipelineCLParser parser("mlirfuzz-passes", "");
  llvm::cl::Option *option =
      llvm::cl::getRegisteredOptions()["mlirfuzz-passes"];
  Capture capture;
  llvm::outs().flush();
  int saved = dup(STDOUT_FILENO);
  capture.attachTo(STDOUT_FILENO);
  option->printOptionInfo(option->getOptionWidth());
  llvm::outs().flush();
  dup2(saved, STDOUT_FILENO);
  close(saved);
  return capture.take();
}

const PassCatalog &PassCatalog::get() {
  static const PassCatalog catalog(capturePassHelp());
  return catalog;
}

std::optional<size_t> PassCatalog::indexOf(StringRef name) const {
  auto found = indices.find(name);
  return found == indices.end() ? std::nullopt : std::optional(found->second);
}

Error PassCatalog::checkKnown(StringRef name) const {
  if (indexOf(name))
    return Error::success();
  StringRef start = name.take_front(64);
  auto closest = llvm::min_element(entries, [&](auto &a, auto &b) {
    return start.edit_distance(a.name) < start.edit_distance(b.name);
  });
  return createStringError("unknown pass '" + start + "'" +
                           (closest == entries.end()
                                ? ""
                                : "; the closest is '" + closest->name + "'"));
}

Error PassCatalog::check(const Case &testCase) const {
  if (Error error = checkSafe(testCase.pipeline, testCase.body))
    return error;
  for (const PassStep &step : testCase.pipeline.steps)
    if (Error error = checkKnown(step.name))
      return error;
  return Error::success();
}

Error PassCatalog::check(const PassStep &step, StringRef body) const {
  Error error = checkSafe({{step}}, body);
  return error ? std::move(error) : checkKnown(step.name);
}

} // namespace mlirfuzz
