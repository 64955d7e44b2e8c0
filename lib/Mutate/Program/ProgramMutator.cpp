// Makes programs that can be run, together with a pipeline that concerns them.

#include "../IR/IRMutator.h"
#include "Composer.h"
#include "Runnable.h"

#include "mlirfuzz/Execute/Lowering.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/PassContracts.h"
#include "mlirfuzz/Mutate/PipelineMutator.h"
#include "mlirfuzz/Refine/Checker.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

/// A program is tried with this many pipelines on average, since making it
/// costs more than choosing passes.
static constexpr size_t kPipelinesOfProgram = 4;
static constexpr size_t kMaxLoweredOps = 48;

bool isPartOfPrograms(OperationName op) {
  return Semantics::get().knows(op) && op.getDialectNamespace() != "llvm";
}

Focus focusOnPrograms(Focus focus, MLIRContext &context) {
  llvm::StringSet<> known;
  for (RegisteredOperationName op : context.getRegisteredOperations())
    if (Semantics::get().knows(op))
      known.insert(op.getDialectNamespace());
  if (focus.dialects.empty())
    for (StringRef dialect : context.getAvailableDialects())
      if (known.contains(dialect) && dialect != "llvm" && dialect != "builtin")
        focus.dialects.emplace_back(dialect);
  for (const PassEntry &pass : PassCatalog::get().passes())
    if (llvm::any_of(context.getAvailableDialects(),
                     [&](StringRef dialect) {
                       return !known.contains(dialect) && dialect != "test" &&
                              passNamesDialect(
                                  replaceAll(pass.name, "-to-", "-"), dialect);
                     }) ||
        contractOf({pass.name}).promise != PassContract::SameBehavior)
      focus.unwantedPasses.insert(pass.name);
  return focus;
}

namespace {
class ProgramMutator : public IRMutator {
public:
  explicit ProgramMutator(MutationContext &context);

  std::optional<Case> mutate(const Case &parent, Random &random) override;

private:
  enum Source : uint8_t { Compose, Edit, Adapt, Lower };

  void repair(Editor &editor) override { closeProgram(editor); }
  bool suits(ModuleOp module) override {
    return !module
                .walk([](Operation *op) {
                  return WalkResult(success(isPartOfPrograms(op->getName())));
                })
                .wasInterrupted();
  }
  /// Generic syntax could give a named op of linalg a body that is not its own.
  std::string print(ModuleOp module) override { return printCustom(module); }
  std::string printUnverified(ModuleOp module) override {
    return printGeneric(module);
  }

  std::optional<Case> compose(Random &random);
  /// `parent` with small sizes, and closed.
  std::optional<Case> adapt(const Case &parent, Random &random);

  std::optional<Case> makeProgram(const Case &parent, Random &random);
  bool runs(ModuleOp module);

  PipelineMutator pipelines;
  SmallVector<Scoreboard::Arm> sourceArms, themeArms, armsOfLast;
  llvm::DenseMap<Type, std::string> typeNames;
  /// The latest program, which the workspace remembers.
  std::optional<Case> last;
};
} // namespace

ProgramMutator::ProgramMutator(MutationContext &context)
    : IRMutator(context, /*keepValid=*/true,
                {"operand-poison", "operand-other-type", "op-graph-region",
                 "op-unused", "region-empty", "region-terminator", "block-",
                 "symbol-", "type-one-value", "attribute-borrow"}),
      pipelines(context) {
  for (StringRef name : {"composed", "edited", "adapted", "lowered"})
    sourceArms.push_back(context.scores.add(Scoreboard::Strategy, name));
  for (const Theme &theme : allThemes())
    themeArms.push_back(context.scores.add(Scoreboard::Strategy,
                                           ("compose-" + theme.name).str(),
                                           /*isEdit=*/true));
}

std::optional<Case> ProgramMutator::compose(Random &random) {
  size_t theme = random.weighted(themeArms.size(), [&](size_t index) {
    return allThemes()[index].prior *
           std::sqrt(context.scores.factor(themeArms[index]));
  });
  Case result{Format::Text,
              {},
              Composer(allThemes()[theme], random, vocabulary,
                       workspace.context(), typeNames)
                  .compose()};
  OwnedOp module = workspace.parse(result.body);
  bool isValid = module && succeeded(verify(*module));
  context.scores.countAttempt(themeArms[theme], isValid);
  auto isInFocus = [&](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    return WalkResult(
        failure(dialect != "func" &&
                llvm::is_contained(context.focus.dialects, dialect)));
  };
  if (!isValid || !module->walk(isInFocus).wasInterrupted())
    return std::nullopt;
  armsOfLast.push_back(themeArms[theme]);
  workspace.remember(result.body, std::move(module));
  return result;
}

std::optional<Case> ProgramMutator::adapt(const Case &parent, Random &random) {
  ModuleOp original = open(parent, random);
  // Sizes that depend on each other do not survive shrinking.
  for (bool shrinks : {true, false}) {
    OwnedOp module = original->clone();
    Editor editor(cast<ModuleOp>(*module), random, vocabulary, context);
    if (shrinks && !shrinkSizes(editor))
      continue;
    closeProgram(editor);
    if (editor.complaintAbout(*module))
      continue;
    Case result{Format::Text,
                {parent.pipeline.steps,
                 parent.pipeline.flags & Pipeline::AllowUnregistered},
                ""};
    finish(result, std::move(module));
    return result;
  }
  return std::nullopt;
}

bool ProgramMutator::runs(ModuleOp module) {
  Interpretable program(workspace, module);
  return Checker(program.root, "", Checker::Quick,
                 /*checksRanges=*/false)
      .findDefinedCall()
      .has_value();
}

std::optional<Case> ProgramMutator::makeProgram(const Case &parent,
                                                Random &random) {
  static constexpr double usual[] = {55, 30, 5, 6}, aimed[] = {3, 90, 5, 0};
  const double *priors = context.focus.isAimed ? aimed : usual;
  auto source =
      static_cast<Source>(random.weighted(sourceArms.size(), [&](size_t index) {
        return priors[index] *
               std::sqrt(context.scores.factor(sourceArms[index]));
      }));
  armsOfLast = {sourceArms[source]};
  subject.reset();
  if (source == Compose)
    return compose(random);
  if (source == Lower)
    return last ? lowerOnce(*last, kMaxLoweredOps) : std::nullopt;
  // An edit of a composed program has what the composer never makes.
  std::optional<Case> start = last && !context.focus.isAimed && random.oneIn(4)
                                  ? last
                                  : adapt(parent, random);
  return start && source == Edit ? IRMutator::mutate(*start, random) : start;
}

std::optional<Case> ProgramMutator::mutate(const Case &parent, Random &random) {
  bool isNew =
      !last || context.focus.isAimed || random.oneIn(kPipelinesOfProgram);
  for (int attempt = 0; isNew; ++attempt) {
    std::optional<Case> program = makeProgram(parent, random);
    ModuleOp module = program ? workspace.load(program->body) : nullptr;
    last = module && runs(module) ? program : std::nullopt;
    if (last)
      break;
    if (attempt == 4)
      return std::nullopt;
  }
  for (Scoreboard::Arm arm : armsOfLast)
    context.scores.use(arm);
  ModuleOp module = workspace.load(last->body);
  OperationName about =
      isNew && subject ? *subject : pickSubject(module, random);
  if (isNew && !random.oneIn(context.focus.isAimed ? 10 : 3))
    pipelines.fit(last->pipeline, module, about, random);
  else
    pipelines.mutate(last->pipeline, module, about, random);
  return last;
}

std::unique_ptr<Mutator> makeProgramMutator(MutationContext &context) {
  return std::make_unique<ProgramMutator>(context);
}

} // namespace mlirfuzz
