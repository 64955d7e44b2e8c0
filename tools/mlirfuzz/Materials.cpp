// mlirfuzz harvest and mlirfuzz dictionaries: what the build makes for fuzzing.

#include "Commands.h"

#include "mlirfuzz/Campaign/Harvest.h"
#include "mlirfuzz/Mutate/Dictionaries.h"

namespace mlirfuzz {

static Status harvestTests();
static Status writeDictionaries();
static Command harvestCommand("harvest", "Turn lit tests into seeds",
                              harvestTests);
static Command dictionariesCommand("dictionaries", "Write the dictionaries",
                                   writeDictionaries);
static cl::list<std::string> paths(cl::Positional, cl::OneOrMore,
                                   cl::sub(harvestCommand),
                                   cl::desc("PATH..."));
static cl::opt<std::string> out("out", cl::Required, cl::sub(harvestCommand),
                                cl::sub(dictionariesCommand),
                                cl::value_desc("DIR"),
                                cl::desc("The folder to write to"));

static Status harvestTests() {
  auto counts = harvest(paths, out, coreCount());
  if (!counts)
    return counts.takeError();
  for (const auto &[folder, count] : *counts)
    llvm::outs() << folder << ": " << count << " seeds\n";
  return 0;
}

static Status writeDictionaries() {
  Error error = makeFolder(out);
  if (error ||
      (error = writeFile(joinPath(out, "mlir.dict"), mlirDictionary())) ||
      (error = writeFile(joinPath(out, "spirv.dict"), spirvDictionary())))
    return error;
  return 0;
}

} // namespace mlirfuzz
