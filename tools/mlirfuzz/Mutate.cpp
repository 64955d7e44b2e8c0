// mlirfuzz mutate

#include "Commands.h"

#include "mlirfuzz/Campaign/Campaign.h"
#include "mlirfuzz/Engine/Generator.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

/// A mutant is mutated further this often, as under libFuzzer.
static constexpr unsigned kChainLength = 5;
static constexpr unsigned kMaxFailures = 1000;

static ExitStatus mutate();
static Command command("mutate", "Write mutants to files, without running them",
                       mutate);
static MutationFlags mutation(command);
static cl::opt<std::string> target(cl::Positional, cl::Required,
                                   cl::sub(command), cl::desc("TARGET"));
static cl::opt<unsigned> count("count", cl::sub(command), cl::init(100),
                               cl::value_desc("N"),
                               cl::desc("How many (default: 100)"));
static cl::opt<std::string> out("out", cl::Required, cl::sub(command),
                                cl::value_desc("DIR"),
                                cl::desc("A new or empty folder"));

static ExitStatus mutate() {
  CampaignOptions options;
  options.targets = {target};
  if (Error error = mutation.settings().moveInto(options.settings);
      error || (error = options.check()) || (error = makeFolder(out)))
    return error;
  if (!listFolder(out).empty())
    return createStringError("'" + out +
                             "' is not empty; give --out a new folder");
  Generator generator(*findTarget(target), options.settings);
  Random random(mutation.randomSeed());
  std::string last;
  for (unsigned written = 0, failures = 0; written < count;) {
    last = generator.next(written % kChainLength ? last : "", random.bits());
    if (last.empty()) {
      if (++failures == kMaxFailures)
        return createStringError("nothing can be made of these seeds");
      continue;
    }
    failures = 0;
    std::string name = llvm::formatv("{0,0+7}{1}", written++,
                                     infoOf(detectFormat(last)).extension);
    if (Error error =
            writeFile(joinPath(out, name), last, Durability::Unsynced))
      return error;
  }
  return 0;
}

} // namespace mlirfuzz
