#include "mlirfuzz/Mutate/SeedPool.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Intake/Intake.h"
#include "mlirfuzz/Support/Files.h"

#include "mlir/IR/Dialect.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace mlir;

namespace mlirfuzz {

SmallVector<OperationName, 0> opsNamedIn(const Case &testCase,
                                         MLIRContext &context) {
  SmallVector<OperationName, 0> ops;
  auto add = [&](StringRef name) {
    if (auto op = RegisteredOperationName::lookup(name, &context))
      if (!llvm::is_contained(ops, *op))
        ops.push_back(*op);
  };
  if (auto *find = infoOf(testCase.format).findOpNames)
    find(testCase.body, context, add);
  return ops;
}

void SeedPool::add(Case testCase, bool isHarvested) {
  SmallVector<OperationName, 0> ops = opsNamedIn(testCase, context);
  seeds.push_back({std::move(testCase), std::move(ops), isHarvested});
}

void SeedPool::addHarvest(StringRef folder) {
  // The harvest writes one clean case a file, and very many files.
  for (const std::string &file : listFolder(folder)) {
    Expected<std::string> bytes = readFile(file);
    Expected<Case> testCase = bytes ? Case::decode(*bytes) : bytes.takeError();
    if (testCase)
      add(std::move(*testCase), /*isHarvested=*/true);
    else
      reportDamage(llvm::createFileError(file, testCase.takeError()),
                   "this seed is left out, and can be deleted");
  }
}

Error SeedPool::addFiles(StringRef path, function_ref<bool(Format)> suits) {
  Expected<std::vector<std::string>> files = listFiles(path);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files)
    for (Input &input : readInputs(file))
      if (std::optional<Case> &seed = input.testCase;
          seed && suits(seed->format)) {
        seed->pipeline = joinPasses(seed->pipeline, input.laterSteps);
        add(std::move(*seed), /*isHarvested=*/false);
      }
  return Error::success();
}

static bool isInFocus(const Seed &seed, const Focus &focus) {
  if (llvm::any_of(seed.ops, [&](OperationName op) {
        return llvm::is_contained(focus.ops, op.getStringRef());
      }))
    return true;
  if (!focus.dialects.empty())
    return llvm::any_of(seed.ops, [&](OperationName op) {
      return llvm::is_contained(focus.dialects, op.getDialectNamespace());
    });
  return llvm::any_of(focus.passes, [&](StringRef pass) {
    return llvm::any_of(seed.testCase.pipeline.steps,
                        [&](auto &step) { return step.name == pass; }) ||
           llvm::any_of(seed.ops, [&](OperationName op) {
             return passNamesDialect(pass, op.getDialectNamespace());
           });
  });
}

void SeedPool::finish(const Focus &focus) {
  std::vector<std::pair<size_t, const Seed *>> ranked;
  llvm::StringMap<size_t> inFocus, inAll;
  for (const Seed &seed : seeds) {
    bool isFocused = isInFocus(seed, focus);
    // How many earlier seeds have the seed's rarest op.
    size_t rank = seed.ops.empty() ? ranked.size() % 64 : seeds.size();
    for (OperationName op : seed.ops) {
      rank = std::min(rank, byOp[op].size());
      byOp[op].push_back(&seed);
      ++inAll[op.getDialectNamespace()];
      inFocus[op.getDialectNamespace()] += isFocused;
    }
    if (auto *find = infoOf(seed.testCase.format).findOpcodes)
      for (unsigned opcode : find(seed.testCase.body))
        if (auto &with = byOpcode[opcode]; with.empty() || with.back() != &seed)
          with.push_back(&seed);
    if (focus.passes.empty() && focus.dialects.empty())
      for (const PassStep &step : seed.testCase.pipeline.steps)
        byStep[llvm::xxh3_64bits(step.name + step.optionText())].push_back(
            &seed);
    if (isFocused)
      focused.push_back(&seed);
    if (!seed.isHarvested)
      own.push_back(&seed);
    if (!seed.isHarvested || isFocused || focus.dialects.empty() ||
        seed.ops.empty())
      ranked.emplace_back(
          seed.isHarvested ? 1 + rank + (isFocused ? 0 : seeds.size()) : 0,
          &seed);
  }
  llvm::stable_sort(ranked, llvm::less_first());
  llvm::append_range(order, llvm::make_second_range(ranked));

  for (Dialect *dialect : context.getLoadedDialects()) {
    StringRef name = dialect->getNamespace();
    DialectEntry entry{name, {}, 0, scores.add(Scoreboard::Dialect, name)};
    for (RegisteredOperationName op : context.getRegisteredOperations())
      if (&op.getDialect() == dialect &&
          isTestIR(op.getStringRef()) == isTestIR(name))
        entry.ops.push_back(op);
    // Both the ops and the tests of a dialect grow with the code behind it. One
    // that has hardly any tests is not small for that, but untried.
    entry.prior = std::sqrt(std::min<size_t>(entry.ops.size(), 80)) *
                  std::log2(64.0 + inAll[name]);
    if (!focus.dialects.empty())
      entry.prior *= llvm::is_contained(focus.dialects, name);
    else if (isTestIR(name))
      entry.prior = 0;
    else if (!focused.empty())
      entry.prior *= 0.01 + double(inFocus[name]) / (1 + inAll[name]);
    dialects.push_back(std::move(entry));
  }
}

const SeedPool::DialectEntry *SeedPool::find(StringRef dialect) const {
  auto found =
      llvm::find_if(dialects, [&](auto &d) { return d.name == dialect; });
  return found == dialects.end() ? nullptr : &*found;
}

ArrayRef<OperationName> SeedPool::opsOf(StringRef dialect) const {
  const DialectEntry *entry = find(dialect);
  return entry ? ArrayRef(entry->ops) : ArrayRef<OperationName>();
}

void SeedPool::charge(OperationName op) {
  if (const DialectEntry *entry = find(op.getDialectNamespace()))
    scores.use(entry->arm);
}

ArrayRef<OperationName> SeedPool::pickDialect(Random &random) {
  size_t index = random.weighted(dialects.size(), [&](size_t index) {
    return dialects[index].prior * scores.factor(dialects[index].arm);
  });
  return index < dialects.size() ? ArrayRef(dialects[index].ops)
                                 : ArrayRef<OperationName>();
}

const Seed *SeedPool::pickWith(OperationName op, Random &random) const {
  auto found = byOp.find(op);
  return found == byOp.end() ? nullptr : random.pick(found->second);
}

const Seed *SeedPool::pickByPass(Random &random) const {
  return byStep.empty() ? nullptr : random.pick(random.pick(byStep).second);
}

const Seed *SeedPool::pick(Random &random) {
  // A user's few seeds would drown among the many harvested ones.
  if (!own.empty() && random.below(400) < std::min<size_t>(own.size(), 200))
    return random.pick(own);
  if (!focused.empty() && !random.oneIn(3))
    return random.pick(focused);
  for (int attempt = 0; attempt < 4 && !byOp.empty(); ++attempt)
    if (ArrayRef<OperationName> ops = pickDialect(random); !ops.empty())
      if (const Seed *seed = pickWith(random.pick(ops), random))
        return seed;
  if (!byOpcode.empty())
    return random.pick(random.pick(byOpcode).second);
  return order.empty() ? nullptr : random.pick(order);
}

} // namespace mlirfuzz
