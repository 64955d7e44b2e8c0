#include "mlirfuzz/Mutate/PipelineMutator.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Case/TransformScript.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Internals/PrivateState.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

#include <cmath>

using namespace mlir;

namespace mlirfuzz {

/// Longer pipelines cost more and rarely reach what lowering chains do not.
static constexpr size_t kMaxSteps = 3;

PipelineMutator::PipelineMutator(MutationContext &context)
    : context(context),
      prospects(context.workspace.context(), PassCatalog::get().passes().size(),
                /*memory=*/60) {
  const PassCatalog &catalog = PassCatalog::get();

  std::vector<StringRef> dialects =
      context.workspace.context().getAvailableDialects();
  for (auto [index, pass] : llvm::enumerate(catalog.passes())) {
    bool isAllowed = context.focus.allowsPass(pass.name);
    passes.push_back(
        {isAllowed, context.scores.add(Scoreboard::Pass, pass.name), {}, {}});
    if (!isAllowed)
      continue;
    all[index] = 1;
    bool namesDialect = false;
    for (StringRef dialect : dialects)
      if (passNamesDialect(pass.name, dialect)) {
        byDialect[dialect][index] = 4;
        namesDialect = true;
      }
    if (!namesDialect)
      general[index] = 1;
  }

  llvm::DenseMap<size_t, llvm::StringSet<>> dialectsOfPass;
  for (const Seed &seed : context.seeds.all())
    for (const PassStep &step : seed.testCase.pipeline.steps) {
      std::optional<size_t> index = catalog.indexOf(step.name);
      if (!index || !passes[*index].isAllowed)
        continue;
      if (!step.options.empty() &&
          !llvm::is_contained(passes[*index].seenOptions, step.options))
        passes[*index].seenOptions.push_back(step.options);
      // Each op of a small seed says more about the pass than one of a large.
      double share = 1.0 / static_cast<double>(1 + seed.ops.size());
      for (OperationName op : seed.ops) {
        byOp[op][*index] += share;
        byDialect[op.getDialectNamespace()][*index] += share;
        dialectsOfPass[*index].insert(op.getDialectNamespace());
      }
    }
  // The more dialects a pass is tested on, the more it concerns any.
  for (auto &[index, weight] : general)
    weight += std::pow(dialectsOfPass[index].size(), 3);
}

/// Large factors only make a pass slow, which is what they ask for.
static std::string smallNumber(Random &random) {
  return std::to_string(random.pick({0, 1, 1, 2, 2, 3, 4, 7, 8, 16, 32, 64}));
}

/// Only the seeds show which options take lists. This changes one number of
/// such a list, as in `tile-sizes=4,8`, or its length.
static void varyNumber(std::string &option, Random &random) {
  auto [key, value] = StringRef(option).split('=');
  auto items = llvm::to_vector_of<std::string>(llvm::split(value, ','));
  if (items.size() < 2 || !llvm::all_of(items[0], llvm::isDigit))
    return;
  random.pick(items) = smallNumber(random);
  items.resize(items.size() + random.pick({-1, 0, 0, 1}), smallNumber(random));
  option = (key + "=" + llvm::join(items, ",")).str();
}

static std::string randomValue(const PassOption &option, Random &random) {
  switch (option.kind) {
  case PassOption::Bool:
    return random.oneIn(3) ? "false" : "true";
  case PassOption::Choice:
    return option.choices.empty() ? "" : random.pick(option.choices);
  case PassOption::Real:
    return random.pick({"0", "0.5", "1", "-1", "100"});
  case PassOption::Integer:
  case PassOption::Unsigned:
    return option.kind == PassOption::Integer && random.oneIn(10)
               ? "-1"
               : smallNumber(random);
  case PassOption::String:
    return "";
  }
  llvm_unreachable("unknown kind of option");
}

void PipelineMutator::mutateOptions(PassStep &step, Random &random) {
  size_t index = *PassCatalog::get().indexOf(step.name);
  if (!passes[index].seenOptions.empty() && random.oneIn(2)) {
    step.options = random.pick(passes[index].seenOptions);
    if (random.oneIn(2))
      varyNumber(random.pick(step.options), random);
    return;
  }
  ArrayRef<PassOption> options = PassCatalog::get().passes()[index].options;
  if (options.empty())
    return;
  const PassOption &option = random.pick(options);
  std::string prefix = option.key + "=", value = randomValue(option, random);
  if (value.empty() || StringRef(value).starts_with("<") ||
      isUnsafeOption(option.key) || isTestPass(option.key))
    return;
  llvm::erase_if(step.options, [&](StringRef old) {
    return old == option.key || old.starts_with(prefix);
  });
  step.options.push_back(prefix + value);
}

void PipelineMutator::learn(const PassStep &step, OperationName subject,
                            const Reaction &reaction) {
  prospects.learn(subject, *PassCatalog::get().indexOf(step.name),
                  reaction.novelty, reaction.seconds);
}

double PipelineMutator::prospectOf(const PassStep &step,
                                   OperationName subject) const {
  std::optional<size_t> pass = PassCatalog::get().indexOf(step.name);
  return pass ? prospects.of(subject, *pass) : 1;
}

ArrayRef<float> PipelineMutator::chancesFor(OperationName op) {
  auto [entry, isNew] = chances.try_emplace(op, passes.size());
  if (!isNew)
    return entry->second;
  for (auto [affinity, share] : {std::pair(&byOp[op], 0.35),
                                 {&byDialect[op.getDialectNamespace()], 0.3},
                                 {&general, 0.3},
                                 {&all, 0.05}}) {
    // What the seeds pair often has been tested most, so it gains little.
    auto weights =
        llvm::map_to_vector(affinity->values(), [](double closeness) {
          return std::pow(closeness, 0.25);
        });
    double sum = llvm::sum_of(weights);
    for (auto [pass, weight] : llvm::zip(affinity->keys(), weights))
      entry->second[pass] += static_cast<float>(share * weight / sum);
  }
  return entry->second;
}

PassStep PipelineMutator::newStep(OperationName subject, Random &random) {
  ArrayRef<float> chances = chancesFor(subject);
  std::vector<double> promises = prospects.ofAllPasses(subject);
  size_t index = random.weighted(passes.size(), [&](size_t pass) {
    return chances[pass] * promises[pass] * std::sqrt(promises[pass]) *
           context.scores.factor(passes[pass].arm);
  });
  PassStep step{PassCatalog::get().passes()[index].name, {}, {}};
  while (random.oneIn(2) && step.options.size() < 4)
    mutateOptions(step, random);
  return step;
}

bool PipelineMutator::canRunOn(size_t pass, Operation *op) {
  std::unique_ptr<OpPassManager> &instance = passes[pass].instance;
  const std::string &name = PassCatalog::get().passes()[pass].name;
  if (!instance)
    instance = std::make_unique<OpPassManager>(
        PassInfo::lookup(name) ? instantiate({name}) : OpPassManager());
  // A registered pipeline does its own nesting.
  if (instance->empty())
    return !op->getParentOp();
  return op->isRegistered() && op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         canSchedule(*instance->begin(), *op->getRegisteredInfo());
}

void PipelineMutator::place(PassStep &step, ModuleOp module, Random &random) {
  size_t pass = *PassCatalog::get().indexOf(step.name);
  SmallVector<std::vector<std::string>> nests;
  std::vector<std::string> path;
  auto visit = [&](auto &visit, Operation *op) -> void {
    path.push_back(op->getName().getStringRef().str());
    if (canRunOn(pass, op))
      nests.push_back(path);
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        if (inner.isRegistered() &&
            inner.hasTrait<OpTrait::IsIsolatedFromAbove>())
          visit(visit, &inner);
    path.pop_back();
  };
  visit(visit, module);
  if (nests.empty())
    step.nest.clear();
  else if (!llvm::is_contained(nests, step.nest))
    step.nest = nests[0].size() == 1 && !random.oneIn(10) ? nests[0]
                                                          : random.pick(nests);
}

void PipelineMutator::fit(Pipeline &pipeline, ModuleOp module,
                          OperationName subject, Random &random) {
  const PassCatalog &catalog = PassCatalog::get();
  std::vector<PassStep> &steps = pipeline.steps;
  auto isUnfit = [&](PassStep &step) {
    std::optional<size_t> index = catalog.indexOf(step.name);
    if (!index || !passes[*index].isAllowed)
      return true;
    place(step, module, random);
    return step.nest.empty();
  };
  for (size_t index = steps.size(); index--;)
    if (isUnfit(steps[index]))
      steps.erase(steps.begin() + index);
  for (int attempt = 0; attempt < 8 && steps.empty() && !all.empty(); ++attempt)
    if (PassStep step = newStep(subject, random); !isUnfit(step))
      steps.push_back(std::move(step));
  for (const PassStep &step : steps)
    charge(step);
}

void PipelineMutator::charge(const PassStep &step) {
  context.scores.use(passes[*PassCatalog::get().indexOf(step.name)].arm);
}

std::optional<PassStep> PipelineMutator::otherStep(ModuleOp module,
                                                   OperationName subject,
                                                   ArrayRef<PassStep> tried,
                                                   Random &random) {
  for (int attempt = 0; attempt < 3 && !all.empty(); ++attempt) {
    PassStep step = newStep(subject, random);
    place(step, module, random);

    if (!step.nest.empty() && !llvm::is_contained(tried, step) &&
        step.name != kScriptPass)
      return 0.5 + random.fraction() < prospectOf(step, subject)
                 ? std::optional(step)
                 : std::nullopt;
  }
  return std::nullopt;
}

void PipelineMutator::mutate(Pipeline &pipeline, ModuleOp module,
                             OperationName subject, Random &random) {
  std::vector<PassStep> &steps = pipeline.steps;
  size_t roll =
      context.focus.isAimed ? random.between(6, 12) : random.below(10);
  if (steps.empty() || all.empty() || roll < 7) {
    steps.clear();
  } else if (roll == 7 && steps.size() < kMaxSteps) {
    steps.insert(steps.begin() + random.below(steps.size() + 1),
                 newStep(subject, random));
  } else if (roll == 8 && steps.size() > 1) {
    steps.erase(steps.begin() + random.below(steps.size()));
  } else if (PassStep &step = random.pick(steps);
             PassCatalog::get().indexOf(step.name)) {
    mutateOptions(step, random);
  }
  fit(pipeline, module, subject, random);
}

} // namespace mlirfuzz
