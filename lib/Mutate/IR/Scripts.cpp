#include "mlirfuzz/Mutate/IR/Scripts.h"

#include "mlirfuzz/Case/TransformScript.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;

namespace mlirfuzz {

Scripts::Scripts(MutationContext &context) : context(context) {
  if (!context.focus.allowsPass(kScriptPass))
    return;
  for (const Seed &seed : context.seeds.all())
    if (seed.isHarvested && !seed.testCase.pipeline.flags &&
        runsScript(seed.testCase.pipeline))
      for (OperationName op : seed.ops)
        if (!isScriptOp(op)) {
          byOp[op].push_back(&seed);
          byDialect[op.getDialectNamespace()].push_back(&seed);
        }
}

const Seed *Scripts::pickFor(OperationName op, Random &random) {
  ArrayRef<const Seed *> seeds = byOp[op];
  if (seeds.empty() ? random.oneIn(2) : random.oneIn(4))
    seeds = byDialect[op.getDialectNamespace()];
  return seeds.empty() ? nullptr : random.pick(seeds);
}

bool Scripts::lend(const Seed &seed, OperationName subject, Editor &editor) {
  ModuleOp donor = context.workspace.load(seed.testCase.body);
  ModuleOp script = donor ? copyScript(donor, editor.module) : nullptr;
  if (!script)
    return false;

  llvm::DenseSet<OperationName> present;
  editor.module.walk([&](Operation *op) { present.insert(op->getName()); });
  // A script names ops in strings. Those that only the donor has must go; it
  // may also name ones that its earlier steps make.
  llvm::DenseSet<StringAttr> missing;
  donor.walk([&](Operation *op) {
    if (!present.contains(op->getName()))
      missing.insert(op->getName().getIdentifier());
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](StringAttr name) -> Attribute {
    return missing.contains(name) ? subject.getIdentifier() : name;
  });
  replacer.recursivelyReplaceElementsIn(script, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return !editor.complaintAbout(editor.module);
}

} // namespace mlirfuzz
