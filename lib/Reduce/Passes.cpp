// Reductions of the pipeline.

#include "Reductions.h"

#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"

namespace mlirfuzz {

void reducePasses(Case &testCase, Chooser &chooser, Workspace &) {
  eraseChosen(testCase.pipeline.steps, chooser);
}

void reduceOptions(Case &testCase, Chooser &chooser, Workspace &) {
  for (PassStep &step : testCase.pipeline.steps)
    eraseChosen(step.options, chooser);
  for (unsigned flag = 1; flag <= Pipeline::LastFlag; flag <<= 1)
    if ((testCase.pipeline.flags & flag) && chooser.take())
      testCase.pipeline.flags &= ~flag;
  eraseChosen(testCase.pipeline.formatOptions, chooser);
  eraseChosen(testCase.pipeline.outputOptions, chooser);
  if (testCase.pipeline.translation && chooser.take())
    testCase.pipeline.translation.reset();
}

/// Replaces the IR with what the first pass makes of it.
void runFirstPass(Case &testCase, Chooser &chooser, Workspace &workspace) {
  std::vector<PassStep> &steps = testCase.pipeline.steps;
  if (steps.size() < (testCase.pipeline.translation ? 1 : 2) || !chooser.take())
    return;
  Case first{
      testCase.format, {{steps[0]}, testCase.pipeline.flags}, testCase.body};
  auto keep = [&](mlir::Operation *output) {
    testCase.format = Format::Text;
    testCase.body = printGeneric(output);
    steps.erase(steps.begin());
  };
  execute(workspace, first, {.print = false, .afterPasses = keep});
}

/// Replaces a registered pipeline with its passes, most of which can then go.
void expandPipelines(Case &testCase, Chooser &chooser, Workspace &) {
  std::vector<PassStep> &steps = testCase.pipeline.steps;
  if (steps.size() == 1)
    if (std::vector<PassStep> inner = expandPipeline(steps[0]);
        !inner.empty() && chooser.take())
      steps = std::move(inner);
}

/// Many passes fold and simplify on the side. What fails in that needs no more
/// than the canonicalizer.
void useCanonicalizer(Case &testCase, Chooser &chooser, Workspace &) {
  std::vector<PassStep> &steps = testCase.pipeline.steps;
  if (!steps.empty() && steps.back().name != "canonicalize" && chooser.take())
    steps = {{"canonicalize"}};
}

/// Takes away a module that only holds another, and its level of the pipeline.
void unwrapModule(Case &testCase, Chooser &chooser, Workspace &workspace) {
  OwnedOp root = workspace.parse(testCase.body);
  mlir::Operation *inner = root ? withoutImplicitModule(*root) : nullptr;
  if (!inner || inner == *root || !mlir::isa<mlir::ModuleOp>(inner) ||
      !chooser.take())
    return;
  testCase.body = printGeneric(inner);
  for (PassStep &step : testCase.pipeline.steps)
    if (step.nest.size() > 1 && step.nest[1] == step.nest[0])
      step.nest.erase(step.nest.begin());
}

/// Gives the passes as flags, which is shorter to read.
void flattenPipeline(Case &testCase, Chooser &chooser, Workspace &) {
  if (testCase.pipeline.isNested() && chooser.take())
    for (PassStep &step : testCase.pipeline.steps)
      step.nest.clear();
}

} // namespace mlirfuzz
