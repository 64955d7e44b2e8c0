#include "Reducing.h"

#include "Plainer.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

ArrayRef<Plainer> allPlainers() {
  static const std::vector<Plainer> all(
      std::from_range,
      llvm::concat<const Plainer>(structurePlainers(), numberPlainers(),
                                  typePlainers()));
  return all;
}

std::vector<Reduction> allReductions(bool isValid) {
  using R = Reduction;
  std::vector<Reduction> all = {R::ofCase(reducePasses),
                                R::ofCase(convertToText).singly(),
                                R::ofIR(eraseOps),
                                R::ofCase(runFirstPass).singly(),
                                R::ofIR(reduceFunctionResults),
                                R::ofIR(returnInsteadOfCall).singly(),
                                R::ofIR(reduceArguments),
                                R::ofIR(hoistRegions).singly(),
                                R::ofCase(unwrapModule, R::ToIR),
                                R::ofIR(isolateInFunction).singly(),
                                R::ofIR(reduceYields).singly(),
                                R::ofIR(reduceBranches).singly(),
                                R::ofIR(reduceBlocks).singly(),
                                R::ofIR(bypassOps).singly(),
                                R::ofIR(reduceOperands).singly(),
                                R::ofIR(eraseAttributes),
                                R::ofCase(useCanonicalizer),
                                R::ofCase(expandPipelines)};
  for (const Plainer &plainer : allPlainers())
    if (isValid || !plainer.needsValidIR)
      all.push_back(plainer.reduction);
  llvm::append_values(
      all, R::ofIR(simplifyConstants), R::ofIR(reduceShapes).singly(),
      R::ofCase(reduceOptions), R::ofIR(renameSymbols, R::AtEnd),
      R::ofCase(flattenPipeline, R::AtEnd),
      R::ofCase(useCustomSyntax, R::AtEnd), R::ofCase(dropModule, R::AtEnd));
  for (Format format : allFormats())
    for (const ByteReduction &own : infoOf(format).reductions)
      all.push_back({Reduction::ToBytes, own.inChunks, nullptr, nullptr,
                     own.apply, format});
  return all;
}

// Forks would each read the definitions again.
Reducing::Reducing() { OpDefinitions::get(); }

mlir::Operation *Reducing::parse(const Case &testCase) {
  workspace.context().allowUnregisteredDialects();
  if (packed != testCase.pack()) {
    packed = testCase.pack();
    parsed = nullptr;
    workspace.prepareFor(testCase);
    parsed = workspace.parse(testCase.body, testCase.format);
    OwnedOp bare = testCase.formatOptions().implicitModule
                       ? nullptr
                       : workspace.parse(testCase.body, testCase.format,
                                         testCase.formatOptions());
    hasOtherRoot = bare && !mlir::isa<mlir::ModuleOp>(*bare);
    context.scaffolding = &Scaffolding::of(testCase.pipeline);
  }
  return *parsed;
}

Attempt Reducing::apply(const Reduction &reduction, size_t begin, size_t end,
                        Case testCase) {
  workspace.context().allowUnregisteredDialects();
  Chooser chooser(begin, end);
  auto hasTakenAny = [&] {
    return begin < std::min(end, chooser.candidates());
  };
  if (reduction.onCase) {
    reduction.onCase(testCase, chooser, workspace);
  } else if (reduction.onBytes) {
    reduction.onBytes(testCase.body, chooser);
  } else if (mlir::Operation *root = parse(testCase)) {
    OwnedOp copy = root->clone();
    Random random(0);
    Editor editor(mlir::cast<mlir::ModuleOp>(*copy), random, vocabulary,
                  context);
    reduction.onIR(editor, chooser);
    if (hasTakenAny())
      testCase.body =
          printGeneric(hasOtherRoot ? withoutImplicitModule(*copy) : *copy);
  }
  return {chooser.candidates(),
          hasTakenAny() ? std::optional(std::move(testCase)) : std::nullopt};
}

std::optional<BlamedRewrite> Reducing::endlessRewriteOf(const Case &testCase) {
  mlir::Operation *root = parse(testCase);
  return root ? findEndlessRewrite(workspace, testCase.pipeline,
                                   *OwnedOp(root->clone()))
              : std::nullopt;
}

Reducer::Contents Reducing::contentsOf(const Case &testCase) {
  Reducer::Contents contents;
  if (mlir::Operation *root = parse(testCase))
    root->walk([&](mlir::Operation *op) {
      contents.ops.push_back(printable(op->getName().getStringRef()));
      if (StringRef mismatch = definitionMismatchOf(op); !mismatch.empty())
        contents.definitionMismatch = mismatch;
    });
  return contents;
}

} // namespace mlirfuzz
