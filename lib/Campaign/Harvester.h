// Makes seeds from the parts of a test. It runs in a sandbox, since some tests
// exist to crash MLIR.

#ifndef MLIRFUZZ_CAMPAIGN_HARVESTER_H
#define MLIRFUZZ_CAMPAIGN_HARVESTER_H

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Sandbox/Sandbox.h"

namespace mlirfuzz {

struct HarvestedSeed {
  std::string folder;
  Case testCase;

  void fields(this auto &self, auto visit) {
    visit("folder", self.folder);
    visit("case", self.testCase);
  }
};

using HarvestedSeeds = std::vector<HarvestedSeed>;

class Harvester : public Service {
public:
  Harvester();

  /// None if the chunk is not valid IR.
  std::optional<HarvestedSeeds>
  harvestChunk(StringRef chunk, const std::vector<Pipeline> &pipelines);
  /// Seeds for the translations, from a seed of valid IR: as it is, or as its
  /// pipeline lowers it.
  HarvestedSeeds harvestExports(const Case &seed);
  /// Seeds from a test's file that is not in MLIR's text.
  HarvestedSeeds harvestImports(const Case &test);

  bool recover() override { return workspace.recover(); }

private:
  void addUnit(const std::string &text, ArrayRef<Pipeline> pipelines,
               HarvestedSeeds &seeds);
  void addExports(mlir::ModuleOp module, Format format, HarvestedSeeds &seeds);

  Workspace workspace{Workspace::Mode::Reused};
  /// The dialects of each format whose writer has a target.
  std::map<Format, std::vector<std::string>> exportable;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_HARVESTER_H
