// What a campaign has reached, and what it has not.

#include "mlirfuzz/Campaign/History.h"
#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Engine/Statistics.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/EdgeSources.h"
#include "mlirfuzz/Symbols/Prebuilt.h"
#include "mlirfuzz/Triage/Filter.h"

namespace json = llvm::json;

namespace mlirfuzz {

namespace {
/// So many of so many edges or ops; or, with no total, so many inputs.
struct Tally {
  int64_t reached = 0, total = 0;
  /// An input with a fault is not kept, and neither is one without a new edge.
  /// So these show what was reached too.
  int64_t findings = 0, tried = 0;
};
using Table = std::map<std::string, Tally>;

struct Tables {
  Table libraries, files, dialects, ops, passes;
};
} // namespace

static json::Array rowsOf(const Table &table) {
  json::Array rows;
  for (const auto &[name, tally] : table) {
    json::Object row{{"name", name}, {"reached", tally.reached}};
    for (auto [key, count] : {std::pair("total", tally.total),
                              {"findings", tally.findings},
                              {"tried", tally.tried}})
      if (count)
        row[key] = count;
    rows.push_back(std::move(row));
  }
  return rows;
}

static bool isForeignHeader(StringRef file) {
  return file.starts_with("include/c++/") || file.starts_with("include/llvm/");
}

/// All edges of a function count for the file that it starts in. Edges of
/// another build cannot be placed, and are left out.
static void tallyEdges(const ReachedEdges &edges, Tables &out) {
  auto sources = llvm::expectedToOptional(
      EdgeSources::open(installedPath("bin/" + edges.program)));
  if (!sources || sources->edges().size() != edges.bytes.size())
    return;
  SmallVector<Tally *, 2> current;
  for (auto [edge, isReached] : llvm::zip(sources->edges(), edges.bytes)) {
    if (auto source = edge.isEntry ? sources->sourceOf(edge) : std::nullopt)
      current = {&out.libraries[source->library], &out.files[source->file]};
    for (Tally *tally : current) {
      ++tally->total;
      tally->reached += isReached;
    }
  }
  std::erase_if(out.files,
                [](auto &row) { return isForeignHeader(row.first); });
}

/// Only the targets that test passes keep nothing but valid IR.
static void tallyCorpus(const Folder &folder, Tables &out) {
  Workspace workspace(Workspace::Mode::Reused);
  llvm::DenseMap<mlir::OperationName, int64_t> inputs;
  for (const auto &pass : PassCatalog::get().passes())
    if (!isTestPass(pass.name) && !isUnsafePass(pass.name))
      out.passes[pass.name];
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
          ++out.passes[step.name].reached;
    }
  }
  for (mlir::OperationName op : workspace.context().getRegisteredOperations())
    if (!isTestIR(op.getStringRef()) || inputs[op])
      out.ops[op.getStringRef().str()].reached = inputs[op];
}

/// The workers' statistics are of the last run only.
static void tallyTries(const Folder &folder, Table &passes) {
  for (const std::string &file : listFolder(folder.workers())) {
    WorkerStatistics worker;
    if (!file.ends_with(".json") || errorToBool(readJSON(file, worker)))
      continue;
    for (const auto &[name, yield] : worker.passes)
      if (auto row = passes.find(name); row != passes.end())
        row->second.tried += yield.tried;
  }
}

static void tallyFinding(const Finding &finding, Tables &out) {
  auto count = [](Table &table, const std::vector<std::string> &names) {
    for (const std::string &name : std::set(names.begin(), names.end()))
      if (auto row = table.find(name); row != table.end())
        ++row->second.findings;
  };
  FacetValues facets = facetsOf(finding);
  std::vector<std::string> ops = finding.reduced.opNames;
  ops.push_back(finding.fault.activity.op);
  count(out.libraries, facets["library"]);
  count(out.files, facets["file"]);
  count(out.passes, facets["pass"]);
  count(out.ops, ops);
}

static void tallyDialects(Tables &out) {
  for (const auto &[name, op] : out.ops) {
    Tally &dialect = out.dialects[StringRef(name).split('.').first.str()];
    ++dialect.total;
    dialect.reached += op.reached || op.findings;
  }
}

json::Value measureReach(const Folder &folder, ArrayRef<Finding> findings) {
  Tables tables;
  tallyEdges(ReachedEdges::read(folder.edges()), tables);
  if (!folder.corpusTargets().empty()) {
    tallyCorpus(folder, tables);
    tallyTries(folder, tables.passes);
    for (const Finding &finding : findings)
      tallyFinding(finding, tables);
    tallyDialects(tables);
  }
  json::Object reach{{"history", json::Array(History::load(folder).all())}};
  for (auto [key, table] : {std::pair("libraries", &tables.libraries),
                            {"files", &tables.files},
                            {"dialects", &tables.dialects},
                            {"ops", &tables.ops},
                            {"passes", &tables.passes}})
    if (!table->empty())
      reach[key] = rowsOf(*table);
  Libraries unmeasured = prebuiltLibraries();
  for (const std::string &library : llvm::make_first_range(tables.libraries))
    unmeasured.erase(library);
  reach["uninstrumented"] = json::Array(unmeasured);
  return reach;
}

} // namespace mlirfuzz
