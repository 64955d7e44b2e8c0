#include "LazySymbolizer.h"

#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/Symbolize/SymbolizableObjectFile.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"

using namespace llvm;

namespace mlirfuzz {

Expected<LazySymbolizer> LazySymbolizer::open(StringRef program) {
  LazySymbolizer self;
  if (Error error =
          object::ObjectFile::createObjectFile(program).moveInto(self.binary))
    return error;
  auto dwarf = DWARFContext::create(*self.binary.getBinary());
  self.dwarf = dwarf.get();
  if (Error error = symbolize::SymbolizableObjectFile::create(
                        self.binary.getBinary(), std::move(dwarf),
                        /*UntagAddresses=*/false)
                        .moveInto(self.module))
    return error;
  return self;
}

void LazySymbolizer::listFunctions(DWARFDie scope,
                                   std::vector<Function> &list) {
  for (DWARFDie entry : scope.children())
    if (!entry.isSubprogramDIE())
      listFunctions(entry, list);
    else if (auto start = dwarf::toAddress(entry.find(dwarf::DW_AT_low_pc)))
      list.push_back({*start, entry});
    else if (entry.find(dwarf::DW_AT_ranges)) // It lies in several places.
      entry.getDwarfUnit()->updateAddressDieMap(entry);
}

void LazySymbolizer::enterFunctionAt(uint64_t address) {
  DWARFUnit *unit = dwarf->getCompileUnitForCodeAddress(address);
  if (!unit)
    return;
  auto [known, isNew] = functions.try_emplace(unit);
  std::vector<Function> &list = known->second;
  if (isNew) {
    listFunctions(unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false), list);
    std::ranges::stable_sort(list, {}, &Function::start);
  }
  auto after = std::ranges::upper_bound(list, address, {}, &Function::start);
  if (after != list.begin())
    if (DWARFDie entry = std::exchange(std::prev(after)->entry, {}))
      unit->updateAddressDieMap(entry);
}

DIInliningInfo LazySymbolizer::framesAt(uint64_t address) {
  enterFunctionAt(address);
  symbolize::LLVMSymbolizer::Options usual;
  DIInliningInfo info = module->symbolizeInlinedCode(
      {address}, {usual.PathStyle, usual.PrintFunctions}, usual.UseSymbolTable);
  for (uint32_t index = 0; index < info.getNumberOfFrames(); ++index) {
    std::string &name = info.getMutableFrame(index)->FunctionName;
    name = symbolize::LLVMSymbolizer::DemangleName(name, module.get());
  }
  return info;
}

} // namespace mlirfuzz
