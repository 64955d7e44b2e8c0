// A program that is free of undefined behavior does the same after a pass.

#include "Bisect.h"
#include "mlirfuzz/Execute/Lowering.h"
#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Execute/PassContracts.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Refine/RunnerTest.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

/// Whether custom syntax hides a part of `root` that contradicts the rest, as
/// the body of a linalg.add that multiplies. That is no program.
static bool hidesContradiction(Workspace &workspace, Operation *root) {
  OwnedOp copy = workspace.parse(printCustom(root));
  auto bodiesOf = [](Operation *whole) {
    // Custom syntax may leave out attributes, so only ops and their operands
    // count.
    llvm::DenseMap<Value, size_t> numbers;
    llvm::hash_code hash(0);
    whole->walk([&](Operation *op) {
      hash = llvm::hash_combine(hash, op->getName());
      for (Value operand : op->getOperands()) {
        auto argument = dyn_cast<BlockArgument>(operand);
        hash =
            llvm::hash_combine(hash, argument ? ~size_t(argument.getArgNumber())
                                              : numbers.lookup(operand));
      }
      for (Value result : op->getResults())
        numbers.try_emplace(result, numbers.size());
    });
    return hash;
  };
  return !copy || bodiesOf(*copy) != bodiesOf(root);
}

static void blame(Fault &fault, const FinishedRun &run, const Witness &witness,
                  const BlamedStep &blamed, WrongTest isWrong) {
  Activity &activity = fault.activity;
  fault.blame = {Culprit::Pass, "-" + (activity.pass = blamed.step->name)};
  if (!witness.opOutOfRange.empty()) {
    activity.op = witness.opOutOfRange;
    fault.blame = {Culprit::Op, "the range inference of " + activity.op};
    return;
  }
  std::optional<BlamedRewrite> rewrite =
      run.scrutiny == Scrutiny::WithoutBisecting
          ? std::nullopt
          : findWrongRewrite(run.workspace, blamed, isWrong);
  if (rewrite)
    rewrite->takeBlameFor(fault);
}

static std::string describeWitness(const FinishedRun &run,
                                   const Witness &witness, StringRef dispute,
                                   bool isLowered) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!dispute.empty())
    os << "This is disputed: " << dispute << ".\n";
  if (isLowered)
    os << "Both programs were lowered to be run, so the fault could also be "
          "the lowering's.\n";
  os << "\n"
     << witness.str() << "\nBefore:\n"
     << StringRef(withoutModule(printCustom(run.input))).trim()
     << "\n\nAfter:\n"
     << StringRef(withoutModule(printCustom(run.root))).trim() << "\n";
  return printable(text);
}

/// Why the output of `run` need not refine its input; empty if it must.
static std::string findExcuse(const FinishedRun &run) {
  const Pipeline &pipeline = run.testCase.pipeline;
  if (pipeline.has(Pipeline::NoVerifyEach) && failed(verify(run.root)))
    return "the output does not verify";
  for (const PassStep &step : pipeline.steps)
    if (PassContract contract = contractOf(step);
        contract.promise == PassContract::Nothing)
      return contract.reason.str();
  return "";
}

static StringRef disputeOf(const Witness &witness, const PassContract &contract,
                           bool isLowered) {
  if (isLowered && witness.difference.harm == Harm::UndefinedBehavior)
    return "the lowering may hide undefined behavior of the input";
  std::optional<size_t> output = witness.difference.output;
  bool isInteger =
      output &&
      getElementTypeOrSelf(witness.right.outputs[*output].type).isIntOrIndex();
  return contract.promise == PassContract::UpToCaller ||
                 (contract.promise == PassContract::SameButForRounding &&
                  !isInteger)
             ? contract.reason
             : witness.dispute;
}

static std::optional<Fault> check(const FinishedRun &run) {
  if (!run.input)
    return std::nullopt;
  probe() = {Stage::Oracle};
  probe().oracle = kWrongCodeOracle;
  const Pipeline &pipeline = run.testCase.pipeline;
  ResultCheck &results =
      *run.results = {.wasAsked = true, .gap = findExcuse(run)};
  bool checksRanges = !run.isForeign && usesRanges(pipeline.steps[0].name);
  results.isUnchanged = OperationEquivalence::isEquivalentTo(
      run.input, run.root, OperationEquivalence::IgnoreLocations);
  if (!results.gap.empty() || (results.isUnchanged && !checksRanges))
    return std::nullopt;

  Interpretable before(run.workspace, run.input),
      after(run.workspace, run.root);
  Checker checker(before.root, run.testCase.body,
                  run.scrutiny == Scrutiny::Quick ? Checker::Quick
                                                  : Checker::Thorough,
                  checksRanges);
  std::optional<Witness> witness = checker.search(after.root);
  std::tie(results.agreements, results.gap) =
      std::tie(checker.agreements, checker.gap);
  if (!witness)
    return std::nullopt;
  if (run.scrutiny != Scrutiny::Quick) {
    if (hidesContradiction(run.workspace, run.input)) {
      results = {.wasAsked = true,
                 .gap = "the body of an op contradicts its name"};
      return std::nullopt;
    }
    checker.simplify(after.root, *witness);
  }

  auto isWrong = [&](Operation *root) {
    return checker.isWrong(Interpretable(run.workspace, root).root, *witness);
  };
  BlamedStep blamed =
      run.isForeign || !witness->opOutOfRange.empty()
          ? BlamedStep{pipeline.steps.data()}
          : findWrongStep(run.workspace, pipeline, run.input, isWrong);
  StringRef dispute =
      disputeOf(*witness, contractOf(*blamed.step), before.isLowered());
  StringRef form = dispute.empty() ? nameOf(witness->difference.harm)
                                   : StringRef(kDisputedForm);
  Fault fault{{Kind::WrongCode, printable(witness->difference.message),
               dispute.empty() ? form : dispute},
              {.stage = Stage::Oracle,
               .oracle = kWrongCodeOracle.str(),
               .form = form.str()}};
  blame(fault, run, *witness, blamed, isWrong);
  fault.identify("", /*detail=*/fault.activity.op);
  if (run.scrutiny != Scrutiny::Quick) {
    fault.log = describeWitness(run, *witness, dispute, before.isLowered());
    fault.test = writeRunnerTest(run.input, *witness, /*printsAll=*/false);
  }
  return fault;
}

Oracle describeWrongCodeOracle() {
  return {kWrongCodeOracle,
          "The input has no undefined behavior on these arguments, so it "
          "computes the same after the pass.",
          check, [](const Case &testCase, StringRef) {
            return testCase.commandLine();
          }};
}

} // namespace mlirfuzz
