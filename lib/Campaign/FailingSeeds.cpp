// Upstream's tests show most of its past bugs at once. A benchmark on those has
// to do without the tests that fail.

#include "mlirfuzz/Campaign/Seeds.h"
#include "mlirfuzz/Engine/Runner.h"
#include "mlirfuzz/Engine/Seeds.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Parallel.h"

namespace mlirfuzz {

Expected<std::vector<std::string>>
findFailingSeeds(const Settings &settings, ArrayRef<std::string> targets,
                 unsigned jobs) {
  std::vector<std::string> failing;
  for (const std::string &name : targets) {
    const Target &target = *findTarget(name);
    mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
    Scoreboard scores;
    SeedPool seeds(context, scores);
    if (Error error = loadSeeds(seeds, target, settings))
      return error;
    std::optional<Runner> runner;
    auto fails = mapInProcesses<int>(
        {seeds.all().size(), jobs, "Running the seeds"}, [&](size_t index) {
          return (runner ? *runner : runner.emplace(target))
              .run(target.encode(seeds.all()[index].testCase))
              .hasFault();
        });
    if (!fails)
      return fails.takeError();
    for (auto [seed, hasFault] : llvm::zip(seeds.all(), *fails))
      if (hasFault)
        failing.push_back(nameOfSeed(seed.testCase));
  }
  return failing;
}

} // namespace mlirfuzz
