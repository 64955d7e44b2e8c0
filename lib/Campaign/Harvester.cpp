#include "Harvester.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Case/TransformScript.h"
#include "mlirfuzz/Mutate/IR/Scaffolding.h"

#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

static bool needsTestDialect(ModuleOp module, StringRef text) {
  auto check = [](Operation *op) {
    return WalkResult(
        failure(op->isRegistered() && isTestIR(op->getName().getStringRef())));
  };
  return module->walk(check).wasInterrupted() ||
         llvm::any_of(tokenize(text), [](const Token &token) {
           return token.kind == Token::Alias &&
                  isTestIR(token.text.drop_front());
         });
}

Harvester::Harvester() {
  for (Format format : allFormats())
    if (!infoOf(format).exporting.target.empty()) {
      exportable[format] = exportableDialects(format);
      workspace.prepareFor({Format::Text, {{}, 0, format}});
    }
}

void Harvester::addUnit(const std::string &text, ArrayRef<Pipeline> pipelines,
                        HarvestedSeeds &seeds) {
  MLIRContext &context = workspace.context();
  context.allowUnregisteredDialects(false);
  unsigned flags = 0;
  ModuleOp module = workspace.load(text);
  if (!module) {
    flags = Pipeline::AllowUnregistered;
    context.allowUnregisteredDialects();
    if (!(module = workspace.load(text + "\n")))
      return;
  }
  bool isTestOnly = needsTestDialect(module, text);
  for (Pipeline pipeline : pipelines) {
    pipeline.flags = flags;
    auto isTest = [](const PassStep &step) { return isTestPass(step.name); };
    if (isTestOnly || llvm::any_of(pipeline.steps, isTest))
      seeds.push_back({"test-only", {Format::Text, pipeline, text}});
    // Only the unit that has the script can use its interpreter.
    llvm::erase_if(pipeline.steps, [&](const PassStep &step) {
      return isTest(step) || (step.name == kScriptPass && !hasScript(module));
    });
    if (!isTestOnly)
      seeds.push_back({"ir", {Format::Text, pipeline, text}});
  }
  if (isTestOnly || flags)
    return;
  for (Format format : allFormats())
    if (const FormatInfo &info = infoOf(format); info.makeSeeds)
      for (std::string &bytes : info.makeSeeds(module, llvm::xxh3_64bits(text)))
        if (!bytes.empty())
          seeds.push_back({info.name.str(), {format, {}, std::move(bytes)}});
}

std::optional<HarvestedSeeds>
Harvester::harvestChunk(StringRef chunk,
                        const std::vector<Pipeline> &pipelines) {
  workspace.context().allowUnregisteredDialects();
  ModuleOp module = workspace.load(chunk);
  if (!module)
    return std::nullopt;
  HarvestedSeeds seeds;
  for (OwnedOp &unit : splitModule(module))
    addUnit(withoutModule(printCustom(*unit)), pipelines, seeds);
  return seeds;
}

/// Keeps what the writer takes. What it writes is a seed for the reader, unless
/// the format makes its own.
void Harvester::addExports(ModuleOp module, Format format,
                           HarvestedSeeds &seeds) {
  const FormatInfo &info = infoOf(format);
  std::vector<OwnedOp> parts;
  if (info.findExportable)
    parts = info.findExportable(module);
  else
    parts.emplace_back(module->clone());
  for (OwnedOp &part : parts) {
    if (countOps(*part) < 2 || !usesOnlyDialects(*part, exportable[format]) ||
        (!info.unsafeAttribute.empty() &&
         StringRef(printGeneric(*part)).contains(info.unsafeAttribute)))
      continue;
    std::optional<Written> written = info.write(*part, {});
    if (!written || !written->flaw.empty())
      continue;
    unsigned flags = info.rootOp.empty() ? 0 : Pipeline::NoImplicitModule;
    seeds.push_back({info.exporting.target.str(),
                     {Format::Text,
                      {{}, flags, format},
                      withoutModule(printCustom(*part))}});
    if (info.read && !info.makeSeeds)
      llvm::append_range(seeds, harvestImports({format, {}, written->bytes}));
  }
}

HarvestedSeeds Harvester::harvestExports(const Case &seed) {
  workspace.context().allowUnregisteredDialects(false);
  ModuleOp module = workspace.load(seed.body);
  HarvestedSeeds seeds;
  for (Format format : llvm::make_first_range(exportable)) {
    if (!module)
      break;
    addExports(module, format, seeds);
    // Such a pass is named after what it lowers to.
    const FormatInfo &info = infoOf(format);
    if (llvm::none_of(seed.pipeline.steps, [&](const PassStep &step) {
          return llvm::any_of(
              exportable[format], [&](const std::string &dialect) {
                return StringRef(step.name).ends_with("-to-" + dialect);
              });
        }))
      continue;
    Pipeline lowering = llvm::cantFail(Pipeline::parse(info.lowering));
    OwnedOp lowered = module->clone();
    if (succeeded(workspace.runPasses(seed.pipeline, *lowered)) &&
        succeeded(workspace.runPasses(lowering, *lowered)))
      addExports(cast<ModuleOp>(*lowered), format, seeds);
  }
  return seeds;
}

HarvestedSeeds Harvester::harvestImports(const Case &test) {
  const FormatInfo &info = infoOf(test.format);
  HarvestedSeeds seeds;
  for (std::string &bytes :
       info.splitTest ? info.splitTest(test.body) : std::vector{test.body})
    if (!bytes.empty())
      seeds.push_back({info.name.str(), {test.format, {}, std::move(bytes)}});
  return seeds;
}

} // namespace mlirfuzz
