// What a campaign has reached, and what it has not.

#include "mlirfuzz/Campaign/History.h"
#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Report/Report.h"

#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/EdgeSources.h"

namespace json = llvm::json;

namespace mlirfuzz {

namespace {
/// So many of so many edges or ops; or, with no total, so many inputs.
struct Tally {
  int64_t reached = 0, total = 0;
};
using Table = std::map<std::string, Tally>;
} // namespace

static json::Array rowsOf(const Table &table) {
  json::Array rows;
  for (const auto &[name, tally] : table) {
    json::Object row{{"name", name}, {"reached", tally.reached}};
    if (tally.total)
      row["total"] = tally.total;
    rows.push_back(std::move(row));
  }
  return rows;
}

/// All edges of a function count for the file that it starts in. Edges of
/// another build cannot be placed, and are left out.
static void tallyEdges(const ReachedEdges &edges, json::Object &out) {
  auto sources = llvm::expectedToOptional(
      EdgeSources::open(installedPath("bin/" + edges.program)));
  if (!sources || sources->edges().size() != edges.bytes.size())
    return;
  Table libraries, files;
  SmallVector<Tally *, 2> current;
  for (auto [edge, isReached] : llvm::zip(sources->edges(), edges.bytes)) {
    if (auto source = edge.isEntry ? sources->sourceOf(edge) : std::nullopt)
      current = {&libraries[source->library], &files[source->file]};
    for (Tally *tally : current) {
      ++tally->total;
      tally->reached += isReached;
    }
  }
  out["libraries"] = rowsOf(libraries);
  out["files"] = rowsOf(files);
}

/// Only the targets that test passes keep nothing but valid IR.
static void tallyCorpus(const Folder &folder, json::Object &out) {
  Workspace workspace(Workspace::Mode::Reused);
  llvm::DenseMap<mlir::OperationName, int64_t> inputs;
  Table dialects, ops, passes;
  for (const auto &pass : PassCatalog::get().passes())
    if (!isTestPass(pass.name) && !isUnsafePass(pass.name))
      passes[pass.name];
  for (const Target &target : allTargets()) {
    if (!target.passesUnderTest)
      continue;
    for (const std::string &file : listFolder(folder.corpus(target.name))) {
      std::optional<Case> testCase = llvm::expectedToOptional(
          target.decode(llvm::expectedToOptional(readFile(file)).value_or("")));
      if (!testCase)
        continue;
      for (mlir::OperationName op : opsNamedIn(*testCase, workspace.context()))
        ++inputs[op];
      for (const PassStep &step : testCase->pipeline.steps)
        if (PassCatalog::get().indexOf(step.name))
          ++passes[step.name].reached;
    }
  }
  for (mlir::OperationName op : workspace.context().getRegisteredOperations()) {
    if (isTestIR(op.getStringRef()) && !inputs[op])
      continue;
    ops[op.getStringRef().str()].reached = inputs[op];
    Tally &dialect = dialects[op.getDialectNamespace().str()];
    ++dialect.total;
    dialect.reached += inputs[op] > 0;
  }
  out["dialects"] = rowsOf(dialects);
  out["ops"] = rowsOf(ops);
  out["passes"] = rowsOf(passes);
}

json::Value measureReach(const Folder &folder) {
  json::Object reach{{"history", json::Array(History::load(folder).all())}};
  tallyEdges(ReachedEdges::read(folder.edges()), reach);
  if (!folder.corpusTargets().empty())
    tallyCorpus(folder, reach);
  return reach;
}

} // namespace mlirfuzz
