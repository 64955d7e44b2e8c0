// Makes valid IR that has only ops of the dialects that a translation writes.

#include "IRMutator.h"

using namespace mlir;

namespace mlirfuzz {

/// No output format has room for such code. A writer that misses the check
/// crashes on each op in another place, and all those findings are one bug.
static bool hasCodeOutsideFunctions(ModuleOp module) {
  return module
      ->walk([](Operation *op) {
        return WalkResult(
            failure(op->getNumOperands() && isa<ModuleOp>(op->getParentOp())));
      })
      .wasInterrupted();
}

namespace {
class ExportMutator : public IRMutator {
public:
  ExportMutator(MutationContext &context, Format format)
      : IRMutator(context, /*keepValid=*/true), info(infoOf(format)),
        dialects(exportableDialects(format)) {
    context.scaffolding = &Scaffolding::of({{}, 0, format});
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    std::optional<Case> result = IRMutator::mutate(parent, random);
    if (result)
      result->pipeline.formatOptions =
          mutateOptions(parent.pipeline.formatOptions, info.exporting, random);
    return result;
  }

private:
  bool suits(ModuleOp module) override {
    Block &body = *module.getBody();
    if (!info.rootOp.empty() &&
        !(llvm::hasSingleElement(body) &&
          body.front().getName().getStringRef() == info.rootOp))
      return false;
    return usesOnlyDialects(module, dialects) &&
           !hasCodeOutsideFunctions(module);
  }

  std::string print(ModuleOp module) override {
    return printGeneric(info.rootOp.empty() ? module
                                            : withoutImplicitModule(module));
  }

  const FormatInfo &info;
  std::vector<std::string> dialects;
};
} // namespace

std::vector<std::string> mutateOptions(std::vector<std::string> options,
                                       const Translation &translation,
                                       Random &random) {
  if (translation.options.empty() || !random.oneIn(8))
    return options;
  StringRef key = random.pick(translation.options);
  size_t before = options.size();
  llvm::erase_if(options, [&](StringRef option) {
    return option.split('=').first == key;
  });
  // This value suits a switch as well as an option that takes a name.
  if (options.size() == before)
    options.push_back((key + "=1").str());
  return options;
}

std::unique_ptr<Mutator> makeExportMutator(MutationContext &context,
                                           Format format) {
  return std::make_unique<ExportMutator>(context, format);
}

} // namespace mlirfuzz
