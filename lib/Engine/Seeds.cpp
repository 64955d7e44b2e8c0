#include "mlirfuzz/Engine/Seeds.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

std::string nameOfSeed(const Case &seed) { return shortHash(seed.body); }

Error loadSeeds(SeedPool &seeds, const Target &target,
                const Settings &settings) {
  std::vector<std::string> paths = settings.seeds;
  std::vector<StringRef> harvest;
  if (settings.defaultSeeds) {
    for (StringRef folder : {target.name, StringRef("reports")})
      if (std::string path = installedPath("share/mlirfuzz/corpus/" + folder);
          llvm::sys::fs::exists(path) &&
          (settings.aim.empty() || folder != "reports"))
        paths.push_back(path);
    harvest = target.harvest;
    // Much of MLIR is reached only through its test passes and test ops.
    if (target.format == Format::Text &&
        (!settings.aim.empty() ||
         llvm::is_contained(settings.focus.dialects, "test") ||
         llvm::any_of(settings.focus.passes, isTestPass)))
      harvest.emplace_back("test-only");
  }
  for (const std::string &path : paths)
    if (Error error = seeds.addFiles(
            path, [&](Format format) { return target.takes(format); }))
      return error;
  for (StringRef folder : harvest)
    seeds.addHarvest(installedPath("share/mlirfuzz/seeds/" + folder));
  if (settings.droppedSeeds.empty())
    return Error::success();
  std::vector<std::string> names;
  Error error = readJSON(settings.droppedSeeds, names);
  llvm::StringSet<> dropped(llvm::from_range, names);
  seeds.dropIf([&](const Seed &seed) {
    return dropped.contains(nameOfSeed(seed.testCase));
  });
  return error;
}

} // namespace mlirfuzz
