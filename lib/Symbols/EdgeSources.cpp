#include "mlirfuzz/Symbols/EdgeSources.h"

#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace mlirfuzz {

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

EdgeSources::EdgeSources() = default;
EdgeSources::EdgeSources(EdgeSources &&) noexcept = default;
EdgeSources::~EdgeSources() = default;

Expected<EdgeSources> EdgeSources::open(StringRef program) {
  EdgeSources sources;
  if (Error error =
          llvm::object::ObjectFile::createObjectFile(program).moveInto(
              sources.binary))
    return error;
  sources.points = pointsOf(*sources.binary.getBinary());
  sources.dwarf = llvm::DWARFContext::create(*sources.binary.getBinary());
  return sources;
}

std::string EdgeSources::libraryAt(uintptr_t address) const {
  auto *unit = dwarf->getCompileUnitForCodeAddress(address);
  return unit ? libraryOf(unit->getUnitDIE().getShortName()) : "";
}

std::optional<EdgeSource>
EdgeSources::sourceOf(const CoveragePoint &edge) const {
  auto *unit = dwarf->getCompileUnitForCodeAddress(edge.address);
  StringRef unitName = unit ? unit->getUnitDIE().getShortName() : "";
  // The linker has sent the entries of some functions to our hooks.
  const auto *lines = unit && !unitName.ends_with("Internals/Hooks.cpp")
                          ? dwarf->getLineTableForUnit(unit)
                          : nullptr;
  // Asking the context would also index each inlined function.
  llvm::DILineInfo info;
  if (!lines ||
      !lines->getFileLineInfoForAddress(
          {edge.address}, /*Approximate=*/false, unit->getCompilationDir(),
          llvm::DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath, info))
    return std::nullopt;
  return EdgeSource{libraryOf(unitName), fileOf(info.FileName), info.Line};
}

} // namespace mlirfuzz
