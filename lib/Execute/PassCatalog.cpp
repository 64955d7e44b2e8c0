#include "mlirfuzz/Execute/PassCatalog.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Project.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlirfuzz {

PassCatalog::PassCatalog(StringRef help) : entries(parsePassHelp(help)) {
  for (auto [index, entry] : llvm::enumerate(entries))
    indices[entry.name] = index;
}

const PassCatalog &PassCatalog::get() {
  projectRegistry();
  static const PassCatalog catalog(ownPassHelp());
  return catalog;
}

std::optional<size_t> PassCatalog::indexOf(StringRef name) const {
  auto found = indices.find(name);
  return found == indices.end() ? std::nullopt : std::optional(found->second);
}

mlir::LogicalResult
addStep(const PassStep &step, mlir::OpPassManager &manager,
        function_ref<mlir::LogicalResult(const Twine &)> complain) {
  const mlir::PassRegistryEntry *entry = mlir::PassInfo::lookup(step.name);
  entry = entry ? entry : mlir::PassPipelineInfo::lookup(step.name);
  return entry ? entry->addToPipeline(manager, step.optionText(), complain)
               : mlir::failure();
}

mlir::OpPassManager instantiate(const PassStep &step) {
  projectRegistry();
  mlir::OpPassManager manager(mlir::OpPassManager::Nesting::Implicit);
  if (failed(addStep(step, manager,
                     [](const Twine &) { return mlir::failure(); })))
    manager.clear();
  return manager;
}

std::vector<PassStep> expandPipeline(const PassStep &step) {
  if (!mlir::PassPipelineInfo::lookup(step.name))
    return {};
  std::string text;
  llvm::raw_string_ostream os(text);
  instantiate(step).printAsTextualPipeline(os);
  std::vector<PassStep> steps = llvm::expectedToOptional(Pipeline::parse(text))
                                    .value_or(Pipeline())
                                    .steps;
  // The root, `any`, stands for the op that the step runs on.
  for (PassStep &inner : steps) {
    inner.nest.erase(inner.nest.begin());
    inner.nest.insert_range(inner.nest.begin(),
                            step.nest.empty()
                                ? std::vector<std::string>{"builtin.module"}
                                : step.nest);
  }
  return steps;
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

Error PassCatalog::check(const Pipeline &pipeline) const {
  if (Error error = checkSafe(pipeline))
    return error;
  for (const PassStep &step : pipeline.steps)
    if (Error error = checkKnown(step.name))
      return error;
  return Error::success();
}

} // namespace mlirfuzz
