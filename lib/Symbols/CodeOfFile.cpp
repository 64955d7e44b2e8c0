// From the lines of a source file to the edges that run them.

#include "mlirfuzz/Symbols/EdgeSources.h"
#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"

#include <numeric>
#include <set>

namespace mlirfuzz {

using Numbers = llvm::SmallSet<uint64_t, 2>;

/// The numbers that `file` has in the unit's line table. This reads only the
/// start of the table.
static Numbers numbersOf(StringRef file, llvm::DWARFUnit &unit) {
  llvm::DWARFContext &dwarf = unit.getContext();
  auto offset = llvm::dwarf::toSectionOffset(
      unit.getUnitDIE().find(llvm::dwarf::DW_AT_stmt_list));
  llvm::DWARFDebugLine::Prologue prologue;
  Numbers numbers;
  if (!offset || errorToBool(prologue.parse(
                     {dwarf.getDWARFObj(), unit.getLineSection(),
                      dwarf.isLittleEndian(), unit.getAddressByteSize()},
                     &*offset, llvm::consumeError, dwarf, &unit)))
    return numbers;
  for (uint64_t number = 0; number <= prologue.FileNames.size(); ++number) {
    std::string name;
    if (!prologue.hasFileAtIndex(number) ||
        !llvm::dwarf::toStringRef(prologue.getFileNameEntry(number).Name)
             .ends_with(llvm::sys::path::filename(file)) ||
        !prologue.getFileNameByIndex(
            number, unit.getCompilationDir(),
            llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
            name))
      continue;
    llvm::SmallString<128> path(name);
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    if (portablePath(path) == file)
      numbers.insert(number);
  }
  return numbers;
}

/// Calls `visit` for each piece of code of the file with those `numbers`. No
/// edge before `start` leads to it.
static void forEachPiece(
    llvm::DWARFUnit &unit, const Numbers &numbers,
    function_ref<void(unsigned line, uint64_t address, uint64_t start)> visit) {
  const auto *table = unit.getContext().getLineTableForUnit(&unit);
  for (const auto &sequence : table->Sequences)
    for (unsigned index = sequence.FirstRowIndex; index < sequence.LastRowIndex;
         ++index)
      if (const auto &row = table->Rows[index];
          !row.EndSequence && numbers.contains(row.File))
        visit(row.Line, row.Address.Address, sequence.LowPC);
  // The table has the lines of an inlined function, but not that of its call.
  for (const llvm::DWARFDebugInfoEntry &entry : unit.dies()) {
    if (entry.getTag() != llvm::dwarf::DW_TAG_inlined_subroutine)
      continue;
    llvm::DWARFDie call(&unit, &entry);
    uint32_t file = 0, line = 0, column = 0, discriminator = 0;
    call.getCallerFrame(file, line, column, discriminator);
    if (numbers.contains(file))
      if (auto ranges = llvm::expectedToOptional(call.getAddressRanges());
          ranges && !ranges->empty())
        visit(line, ranges->front().LowPC, 0);
  }
}

std::vector<LineOfEdge> EdgeSources::codeOf(StringRef file) const {
  // A patched build has the overlay's copy of the file too, which never runs.
  std::vector<std::pair<llvm::DWARFUnit *, Numbers>> units, patched;
  for (const auto &unit : dwarf->compile_units())
    if (Numbers numbers = numbersOf(file, *unit); !numbers.empty())
      (StringRef(unit->getUnitDIE().getShortName()).contains("-patch-")
           ? patched
           : units)
          .emplace_back(unit.get(), numbers);

  std::vector<uint32_t> byAddress(points.size()), entries(points.size());
  std::ranges::iota(byAddress, 0);
  auto addressOf = [&](uint32_t edge) { return points[edge].address; };
  std::ranges::stable_sort(byAddress, {}, addressOf);
  for (uint32_t edge = 1; edge < points.size(); ++edge)
    entries[edge] = points[edge].isEntry ? edge : entries[edge - 1];

  std::vector<LineOfEdge> code, atEnds;
  auto add = [&](unsigned line, uint64_t address, uint64_t start) {
    auto next = std::ranges::upper_bound(byAddress, address, {}, addressOf);
    if (!line || next == byAddress.begin() || addressOf(next[-1]) < start)
      return;
    bool isLast = next == byAddress.end() || points[*next].isEntry;
    // The entries of a function's two copies have one address.
    for (uint32_t edge : std::ranges::equal_range(
             byAddress, addressOf(next[-1]), {}, addressOf))
      (isLast ? atEnds : code).push_back({line, edge, entries[edge]});
  };
  for (const auto &[unit, numbers] : patched.empty() ? units : patched)
    forEachPiece(*unit, numbers, add);

  // The calls that report a sanitizer's errors follow the last block of a
  // function. They have the lines of other blocks.
  std::set<std::pair<unsigned, uint32_t>> elsewhere;
  for (const LineOfEdge &piece : code)
    elsewhere.emplace(piece.line, piece.function);
  llvm::copy_if(atEnds, std::back_inserter(code), [&](const LineOfEdge &piece) {
    return !elsewhere.contains({piece.line, piece.function});
  });
  return code;
}

std::string EdgeSources::functionOf(const CoveragePoint &edge) const {
  const char *name = dwarf->getDIEsForAddress(edge.address)
                         .FunctionDIE.getName(llvm::DINameKind::LinkageName);
  return name ? llvm::demangle(name) : "";
}

} // namespace mlirfuzz
