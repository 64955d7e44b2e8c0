#include "Reducing.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

static std::vector<Reduction> listReductions() {
  constexpr bool inChunks = true, singly = false;
  std::vector<Reduction> all = {
      {Reduction::Always, inChunks, reducePasses},
      {Reduction::Always, singly, convertToText},
      {Reduction::ToIR, inChunks, nullptr, eraseOps},
      {Reduction::Always, singly, runFirstPass},
      {Reduction::ToIR, inChunks, nullptr, reduceFunctionResults},
      {Reduction::ToIR, inChunks, nullptr, reduceArguments},
      {Reduction::ToIR, singly, nullptr, hoistRegions},
      {Reduction::ToIR, singly, nullptr, reduceYields},
      {Reduction::ToIR, singly, nullptr, reduceBranches},
      {Reduction::ToIR, singly, nullptr, reduceBlocks},
      {Reduction::ToIR, singly, nullptr, bypassOps},
      {Reduction::ToIR, singly, nullptr, reduceOperands},
      {Reduction::ToIR, inChunks, nullptr, eraseAttributes},
      {Reduction::ToIR, inChunks, nullptr, simplifyConstants},
      {Reduction::ToIR, singly, nullptr, simplifyTypes},
      {Reduction::Always, inChunks, reduceOptions},
      {Reduction::AtEnd, inChunks, nullptr, renameSymbols},
      {Reduction::AtEnd, singly, flattenPipeline},
      {Reduction::AtEnd, singly, useCustomSyntax},
      {Reduction::AtEnd, singly, dropModule}};
  for (Format format : allFormats())
    for (const ByteReduction &own : infoOf(format).reductions)
      all.push_back({Reduction::ToBytes, own.inChunks, nullptr, nullptr,
                     own.apply, format});
  return all;
}

ArrayRef<Reduction> allReductions() {
  static const std::vector<Reduction> all = listReductions();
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
