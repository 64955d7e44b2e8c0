#include "Overlay.h"

#include "mlirfuzz/Execute/Execute.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/EdgeSources.h"

#include "gmock/gmock.h"

#include <set>

using namespace mlirfuzz;

TEST(EdgeSources, GiveTheLinesThatACaseRuns) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  Workspace workspace(Workspace::Mode::Fresh);
  PassCatalog::get();
  takeFeatures();
  execute(workspace, {Format::Text, {}, "module {}"});
  std::vector<Feature> features = takeFeatures();
  EdgeSources sources = llvm::cantFail(EdgeSources::open(programPath()));
  ASSERT_EQ(sources.edges().size(), coverageCounters().size());
  std::map<std::string, std::set<unsigned>> lines;
  for (Feature feature : features)
    if (auto source = sources.sourceOf(sources.edges()[edgeOf(feature)]))
      lines[source->library + " " + source->file].insert(source->line);
  EXPECT_GT(lines["MLIRIR mlir/lib/IR/Verifier.cpp"].size(), 5U);
  EXPECT_THAT(lines["MLIRTransforms mlir/lib/Transforms/CSE.cpp"],
              testing::IsEmpty());
}
