#include "mlirfuzz/Mutate/Focus.h"

#include "mlirfuzz/Case/Safety.h"

#include "llvm/Support/xxhash.h"

namespace mlirfuzz {

Error Focus::addPasses(StringRef text) {
  Expected<Pipeline> given = Pipeline::parse(text);
  if (!given)
    return createStringError("--passes: " + toString(given.takeError()));
  if (given->steps.empty() || given->flags || given->translation)
    return createStringError(
        "--passes takes only passes, such as cse,canonicalize; for other "
        "flags, use --pipeline");
  for (PassStep &step : given->steps) {
    // Where a pass is not nested, it runs wherever it can.
    if (step.nest.size() == 1)
      step.nest.clear();
    if (!llvm::is_contained(passes, step.name))
      passes.push_back(step.name);
    steps.push_back(std::move(step));
  }
  return Error::success();
}

Error Focus::setPipeline(StringRef text) {
  if (!passes.empty())
    return createStringError("give either --passes or --pipeline");
  if (Error error = Pipeline::parse(text).moveInto(pipeline))
    return createStringError("--pipeline: " + toString(std::move(error)));
  if (pipeline->steps.empty())
    return createStringError("--pipeline has no pass");
  for (const PassStep &step : pipeline->steps)
    passes.push_back(step.name);
  return Error::success();
}

std::vector<std::string> Focus::passArguments() const {
  if (pipeline)
    return {"--pipeline=" + pipeline->str()};
  std::vector<std::string> words;
  words.reserve(steps.size());
  for (const PassStep &step : steps)
    words.push_back("--passes=" + Pipeline{{step}}.textualPipeline());
  return words;
}

void Focus::impose(Case &testCase) const {
  Pipeline &own = testCase.pipeline;
  if (pipeline) {
    unsigned kept = own.flags & Pipeline::AllowUnregistered;
    own = *pipeline;
    own.flags |= kept;
    return;
  }
  for (PassStep &step : own.steps) {
    auto forms = llvm::filter_to_vector(
        steps, [&](const PassStep &given) { return given.name == step.name; });
    if (forms.empty())
      continue;
    const PassStep &given =
        forms[llvm::xxh3_64bits(testCase.body) % forms.size()];
    if (!given.options.empty())
      step.options = given.options;
    if (given.nest.empty())
      continue;
    // A nested pass cannot stand beside passes that are given as flags.
    if (step.nest.empty()) {
      own.steps = {{step.name, step.options, given.nest}};
      return;
    }
    step.nest = given.nest;
  }
}

bool Focus::allowsPass(StringRef name) const {
  return passes.empty()
             ? (isAimed || !isTestPass(name)) && !isUnsafePass(name) &&
                   !unwantedPasses.contains(name)
             : llvm::is_contained(passes, name);
}

bool passNamesDialect(StringRef pass, StringRef dialect) {
  // What follows "-to-" is the dialect that the pass makes.
  std::string source = ("-" + pass.split("-to-").first + "-").str();
  llvm::replace(source, '-', '_');
  return StringRef(source).contains(("_" + dialect + "_").str());
}

} // namespace mlirfuzz
