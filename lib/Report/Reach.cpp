// What a campaign has reached, and what it has not.

#include "mlirfuzz/Campaign/History.h"
#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Engine/Coverage.h"
#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Report/Report.h"

#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/Path.h"

namespace json = llvm::json;
namespace path = llvm::sys::path;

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

/// The overlay's units lie in LIBRARY-N.units. Other code goes by its folder.
static std::string libraryOf(StringRef unit) {
  StringRef folder = path::parent_path(unit);
  return folder.ends_with(".units")
             ? path::filename(folder).split('-').first.str()
             : portablePath(folder);
}

static std::string fileOf(StringRef source) {
  size_t generated = source.rfind("/generated/");
  return portablePath(
      source.substr(generated == StringRef::npos ? 0 : generated + 1));
}

/// The table of edges in a program's file. The programs have fixed addresses.
static ArrayRef<CoveragePoint>
pointsOf(const llvm::object::ObjectFile &program) {
  for (const llvm::object::SectionRef &section : program.sections())
    if (llvm::expectedToOptional(section.getName()) == "__sancov_pcs")
      if (auto bytes = llvm::expectedToOptional(section.getContents()))
        return {reinterpret_cast<const CoveragePoint *>(bytes->data()),
                bytes->size() / sizeof(CoveragePoint)};
  return {};
}

/// All edges of a function count for the file that it starts in. Edges of
/// another build cannot be placed, and are left out.
static void tallyEdges(const ReachedEdges &edges, json::Object &out) {
  auto program =
      llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(
          installedPath("bin/" + edges.program)));
  if (!program || pointsOf(*program->getBinary()).size() != edges.bytes.size())
    return;
  auto dwarf = llvm::DWARFContext::create(*program->getBinary());
  Table libraries, files;
  SmallVector<Tally *, 2> current;
  for (auto [point, isReached] :
       llvm::zip(pointsOf(*program->getBinary()), edges.bytes)) {
    auto *unit = point.isEntry
                     ? dwarf->getCompileUnitForCodeAddress(point.address)
                     : nullptr;
    StringRef unitName = unit ? unit->getUnitDIE().getShortName() : "";
    // The linker has sent the entry of Operation::fold to our probe.
    const auto *lines = unit && !unitName.ends_with("Execute/Probe.cpp")
                            ? dwarf->getLineTableForUnit(unit)
                            : nullptr;
    // Asking the context would also index each inlined function.
    if (llvm::DILineInfo info;
        lines &&
        lines->getFileLineInfoForAddress(
            {point.address}, /*Approximate=*/false, unit->getCompilationDir(),
            llvm::DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath,
            info))
      current = {&libraries[libraryOf(unitName)],
                 &files[fileOf(info.FileName)]};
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
    if (!target.testsPasses)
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
    if (op.getDialectNamespace() == "test" && !inputs[op])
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

Expected<json::Value> measureReach(const Folder &folder) {
  Expected<History> history = History::load(folder);
  if (!history)
    return history.takeError();
  json::Object reach{{"history", json::Array(history->all())}};
  tallyEdges(ReachedEdges::read(folder.edges()), reach);
  if (!folder.corpusTargets().empty())
    tallyCorpus(folder, reach);
  return reach;
}

} // namespace mlirfuzz
