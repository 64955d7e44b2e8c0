#include "IRMutator.h"

#include "mlir/IR/Verifier.h"
#include "mlirfuzz/Execute/Execute.h"

using namespace mlir;

#include "mlirfuzz/Mutate/IR/Mending.h"
namespace mlirfuzz {

/// Larger programs are slower and no more likely to crash.
static constexpr size_t kMaxOps = 28;

std::vector<Strategy<Editor>> irStrategies(bool keepValid) {
  std::vector<Strategy<Editor>> all;
  for (IRStrategies table :
       {operandStrategies(), typeStrategies(), attributeStrategies(),
        spliceStrategies(), opStrategies(), regionStrategies(),
        controlFlowStrategies(), symbolStrategies(), synthesisStrategies(),
        keepValid ? IRStrategies() : breakingStrategies()})
    llvm::append_range(all, table);
  return all;
}

IRMutator::IRMutator(MutationContext &context, bool keepValid,
                     ArrayRef<StringRef> without)
    : context(context), workspace(context.workspace),
      vocabulary(workspace.context()), strategies(context.scores),
      keepValid(keepValid) {
  for (const Strategy<Editor> &strategy : irStrategies(keepValid))
    if (llvm::none_of(without, [&](StringRef start) {
          return strategy.name.starts_with(start);
        }))
      strategies.add(strategy);
}

void IRMutator::learn(const Seed &seed) {
  workspace.context().allowUnregisteredDialects(false);
  OwnedOp module = workspace.parse(seed.testCase.body);
  if (module && succeeded(verify(*module)))
    vocabulary.learn(cast<ModuleOp>(*module));
}

void IRMutator::warmUp() {
  Random random(0);
  // With an aim the user waits for the start, and most ops do not matter.
  size_t wanted = context.focus.isAimed ? 1 : 3;
  for (RegisteredOperationName op :
       workspace.context().getRegisteredOperations())
    for (int attempt = 0;
         attempt < 3 && vocabulary.instancesOf(op).size() < wanted; ++attempt)
      if (const Seed *seed = context.seeds.pickWith(op, random);
          seed && seed->isHarvested && seed->testCase.body.size() < 4096 &&
          suspects->count < suspects->seeds.size() &&
          !llvm::is_contained(
              ArrayRef(suspects->seeds).take_front(suspects->count), seed)) {
        suspects->seeds[suspects->count++] = seed;
        learn(*seed);
        --suspects->count;
      }
}

ModuleOp IRMutator::open(const Case &parent, Random &random) {
  if (random.oneIn(40) && vocabulary.size() < 8000)
    if (const Seed *seed = context.seeds.pick(random))
      learn(*seed);
  flags = parent.pipeline.flags & Pipeline::AllowUnregistered;
  workspace.context().allowUnregisteredDialects(flags);
  ModuleOp module = workspace.load(parent.body);
  if (!module)
    return workspace.load("");
  if (vocabulary.hasUnknownOp(module))
    vocabulary.learn(module);
  return module;
}

void IRMutator::finish(Case &result, OwnedOp module) {
  result.body = print(cast<ModuleOp>(*module));
  if (keepValid)
    workspace.remember(result.body, std::move(module));
}

OwnedOp IRMutator::edit(Operation *original, bool mustVerify, Random &random) {
  for (int attempt = 0; attempt < 8; ++attempt) {
    OwnedOp module = original->clone();
    Editor editor(cast<ModuleOp>(*module), random, vocabulary, context);
    size_t limit = std::max(kMaxOps, editor.size());
    std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
    if (!arm || countOps(*module) > limit + 1)
      continue;
    repair(editor);
    // If the verifier crashes, that is this strategy's find.
    armInVerifier = arm;
    size_t editedBefore = edited.size();
    if (editor.subject)
      edited.push_back(*editor.subject);
    bool isFit = suits(editor.module);
    if (auto complaint = isFit && mustVerify ? editor.complaintAbout(*module)
                                             : std::nullopt) {
      isFit = mend(editor, std::move(*complaint)) && suits(editor.module);
    }
    armInVerifier.reset();
    if (keepValid)
      context.scores.countAttempt(*arm, isFit);
    if (!isFit) {
      edited.truncate(editedBefore);
      continue;
    }
    context.scores.use(*arm);
    if (editor.subject)
      context.seeds.charge(*(subject = editor.subject));
    return module;
  }
  return nullptr;
}

std::optional<Case> IRMutator::mutate(const Case &parent, Random &random) {
  context.inVerifier = nullptr;
  ModuleOp original = open(parent, random);
  // Invalid IR that parses is worth mutating when the verifier is the target.
  OwnedOp invalid;
  if (!keepValid && original.getBody()->empty() &&
      (invalid = workspace.parse(parent.body)))
    original = cast<ModuleOp>(*invalid);

  OwnedOp module;
  edited.clear();
  for (bool isLast = false; !isLast;) {
    // Strategies rely on valid IR, so only the last edit may break it.
    isLast = invalid || random.fraction() >= furtherEdit;
    if (OwnedOp next = edit(module ? *module : original.getOperation(),
                            keepValid || !isLast, random))
      module = std::move(next);
  }
  if (!module)
    return std::nullopt;
  Case result{Format::Text, {parent.pipeline.steps, flags}, ""};
  finish(result, std::move(module));
  return result;
}

std::optional<Case> IRMutator::shrink(const Case &parent, Random &random) {
  context.inVerifier = nullptr;
  OwnedOp module = open(parent, random)->clone();
  Editor editor(cast<ModuleOp>(*module), random, vocabulary, context);
  if (!isolateOp(editor) || !suits(editor.module) ||
      editor.complaintAbout(*module))
    return std::nullopt;
  Case result{Format::Text, parent.pipeline, ""};
  if (std::vector<PassStep> &steps = result.pipeline.steps;
      steps.size() > 1 && random.oneIn(2))
    steps = {random.pick(parent.pipeline.steps)};
  finish(result, std::move(module));
  return result;
}

std::optional<Case> IRMutator::lowerOnce(const Case &parent, size_t maxOps) {
  OwnedOp output;
  auto keep = [&](Operation *root) {
    if (countOps(root) <= maxOps)
      output = root->clone();
  };
  workspace.context().allowUnregisteredDialects(
      parent.pipeline.has(Pipeline::AllowUnregistered));
  ModuleOp input = workspace.load(parent.body);
  if (!input)
    return std::nullopt;

  execute(workspace, parent,
          {.input = input, .print = false, .afterPasses = keep});

  if (!output || parent.pipeline.has(Pipeline::NoVerifyEach))
    return std::nullopt;
  Case result{Format::Text, {{}, parent.pipeline.flags}, ""};
  finish(result, std::move(output));
  return result;
}

OperationName IRMutator::pickSubject(ModuleOp module, Random &random) {
  SmallVector<OperationName> names = {module->getName()};
  module.getBody()->walk([&](Operation *op) {
    if (!isTerminator(op) && !op->hasTrait<OpTrait::ConstantLike>() &&
        (!op->hasAttr("sym_name") || random.oneIn(4)))
      names.push_back(op->getName());
  });
  OperationName picked =
      names.size() > 1 ? random.pick(llvm::drop_begin(names)) : names[0];
  context.seeds.charge(picked);
  return picked;
}

std::optional<Case> IRMutator::salvage() {
  if (armInVerifier)
    context.scores.use(*std::exchange(armInVerifier, {}));
  if (edited.size() > 1)
    edited = {edited.back()};

  if (StringRef text = vocabulary.takeTextInParser(); !text.empty())
    return Case{Format::Text, {{}, flags}, ("#alias = " + text + "\n").str()};
  Operation *module = std::exchange(context.inVerifier, nullptr);
  if (!module)
    return std::nullopt;
  Case result{
      Format::Text, {{}, flags}, printUnverified(cast<ModuleOp>(module))};
  return result;
}

std::unique_ptr<Mutator> makeValidIRMutator(MutationContext &context) {
  return std::make_unique<IRMutator>(context, /*keepValid=*/true);
}

std::unique_ptr<Mutator> makeAlmostValidIRMutator(MutationContext &context) {
  return std::make_unique<IRMutator>(context, /*keepValid=*/false);
}

} // namespace mlirfuzz
