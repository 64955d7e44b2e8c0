// What ops compute, and which changes of a program count as wrong code.

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Mutate/Mutator.h"
#include "mlirfuzz/Refine/Checker.h"
#include "mlirfuzz/Sandbox/Sandbox.h"

#include "mlir/IR/Verifier.h"
#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::HasSubstr;

static Workspace &workspace() {
  static Workspace shared(Workspace::Mode::Reused);
  return shared;
}

/// A function with these parameters that returns `%r`.
static OwnedOp functionOf(StringRef parameters, StringRef body,
                          StringRef type) {
  OwnedOp module =
      workspace().parse(("func.func @f(" + parameters + ") -> " + type +
                         " {\n" + body + "\nreturn %r : " + type + "\n}")
                            .str());
  if (!module || mlir::failed(mlir::verify(*module)))
    llvm::report_fatal_error(Twine(body) + ": " +
                             workspace().takeError().message);
  return module;
}

namespace {
struct Computation {
  const char *parameters, *arguments, *body, *type;
  /// The result, or a part of why there is none.
  const char *expected;
};

struct Change {
  const char *parameters, *before, *after, *type;
  /// The harm; empty if the change is allowed.
  const char *expected;
};
} // namespace

static const Computation kComputations[] = {
    {"%a: i8, %b: i8", "%a = 127, %b = 1", "%r = arith.addi %a, %b : i8", "i8",
     "= -128"},
    {"%a: i8, %b: i8", "%a = 127, %b = 1",
     "%r = arith.addi %a, %b overflow<nsw> : i8", "i8", "= poison"},
    {"%a: i8, %b: i8", "%a = 1, %b = 8", "%r = arith.shli %a, %b : i8", "i8",
     "= poison"},
    {"%a: i8, %b: i8", "%a = -7, %b = 2", "%r = arith.floordivsi %a, %b : i8",
     "i8", "= -4"},
    {"%a: i8, %b: i8", "%a = -128, %b = 3", "%r = arith.ceildivsi %a, %b : i8",
     "i8", "= -42"},
    {"%a: f32", "%a = 300", "%r = arith.fptoui %a : f32 to i8", "i8",
     "= poison"},
    {"%a: f32", "%a = -0.5", "%r = math.ceil %a : f32", "f32", "= -0"},
    {"%a: index", "%a = -7",
     "%r = affine.apply affine_map<(d0) -> (d0 mod 4 + d0 ceildiv 2 * 10)>(%a)",
     "index", "= -29"},
    {"%a: vector<2xi16>", "%a = [1, 2]",
     "%r = vector.bitcast %a : vector<2xi16> to vector<1xi32>", "vector<1xi32>",
     "= [131073]"},
    {"%t: tensor<2x2xi8>, %i: index, %p: i8",
     "%t = [1, 2, 3, 4], %i = 1, %p = 9",
     "%r = vector.transfer_read %t[%i, %i], %p {permutation_map = "
     "affine_map<(d0, d1) -> (d0)>} : tensor<2x2xi8>, vector<2xi8>",
     "vector<2xi8>", "= [4, 9]"},
    {"%m: memref<2x3xi8>", "%m = [1, 2, 3, 4, 5, 6]",
     "%r = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<2x3xi8> to "
     "memref<2xi8, strided<[3], offset: 1>>",
     "memref<2xi8, strided<[3], offset: 1>>", "= [2, 5]"},
    {"%a: tensor<2x2xi8>", "%a = [1, 2, 3, 4]",
     "%r = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%a "
     ": tensor<2x2xi8>) -> tensor<2x2xi8>",
     "tensor<2x2xi8>", "= [8, 12, 18, 26]"},
    {"", "", "%r = tensor.empty() : tensor<1xi8>", "tensor<1xi8>",
     "= [unspecified]"},
    {"", "",
     "%m = memref.alloc() : memref<i8>\nmemref.dealloc %m : memref<i8>\n%r = "
     "memref.load %m[] : memref<i8>",
     "i8", "not allocated"},
    {"", "",
     "%p = ub.poison : i1\n%r = scf.execute_region -> i1 { cf.assert %p, "
     "\"\"\nscf.yield %p : i1 }",
     "i1", "depends on poison"},
    {"%m: memref<i8>, %r: i8", "",
     "scf.forall (%i) in (2) { memref.store %r, %m[] : memref<i8> }", "i8",
     "iterations race"},
    {"", "", "%r = gpu.lane_id", "index", "gpu.lane_id: no rule"}};

TEST(Interpreter, Computes) {
  for (const auto &[parameters, arguments, body, type, expected] :
       kComputations) {
    OwnedOp module = functionOf(parameters, body, type);
    std::string comment = std::string("// Arguments: ") + arguments;
    Checker checker(*module, comment, Checker::Quick, /*checksRanges=*/false);
    std::optional<Witness> call = checker.findDefinedCall();
    EXPECT_THAT(call ? call->right.str() : checker.gap, HasSubstr(expected))
        << body;
  }
}

static const Change kChanges[] = {
    // Poison may become a value, but no value may become poison.
    {"%a: i8", "%r = arith.addi %a, %a overflow<nsw> : i8",
     "%r = arith.addi %a, %a : i8", "i8", ""},
    {"%a: i8", "%r = arith.addi %a, %a : i8",
     "%r = arith.addi %a, %a overflow<nsw> : i8", "i8", "poison"},
    {"%a: i8", "%r = arith.divui %a, %a : i8", "%r = arith.constant 1 : i8",
     "i8", ""},
    {"%a: i8", "%r = arith.constant 1 : i8", "%r = arith.divui %a, %a : i8",
     "i8", "undefined-behavior"},
    {"%a: tensor<2xi8>", "%r = tensor.empty() : tensor<2xi8>",
     "%r = arith.addi %a, %a : tensor<2xi8>", "tensor<2xi8>", ""},
    {"%a: tensor<2xi8>", "%r = arith.addi %a, %a : tensor<2xi8>",
     "%r = tensor.empty() : tensor<2xi8>", "tensor<2xi8>", "poison"},
    // The sign of a zero counts, unless a flag says that it does not.
    {"%a: f32", "%z = arith.constant 0.0 : f32\n%r = arith.addf %a, %z : f32",
     "%r = arith.maximumf %a, %a : f32", "f32", "value"},
    {"%a: f32",
     "%z = arith.constant 0.0 : f32\n%r = arith.addf %a, %z fastmath<nsz> : "
     "f32",
     "%r = arith.maximumf %a, %a : f32", "f32", ""},
    // An approximation may be a little off, also after further ops.
    {"%a: f32", "%t = math.tanh %a : f32\n%r = arith.mulf %t, %a : f32",
     "%s = math.sinh %a : f32\n%c = math.cosh %a : f32\n%p = arith.mulf %s, %a "
     ": f32\n%q = arith.divf %p, %c : f32\n"
     "%o = math.absf %a : f32\n%f = math.isfinite %q : f32\n%r = arith.select "
     "%f, %q, %o : f32",
     "f32", ""},
    {"%a: f32", "%r = math.tanh %a : f32", "%r = math.sin %a : f32", "f32",
     "value"},
    // A sum of floats may be taken in any order.
    {"%a: vector<3xf32>",
     "%r = vector.reduction <add>, %a : vector<3xf32> into f32",
     "%b = vector.shuffle %a, %a [2, 1, 0] : vector<3xf32>, vector<3xf32>\n%r "
     "= vector.reduction <add>, %b : vector<3xf32> into f32",
     "f32", ""},
    // Memory and calls count as results do.
    {"%m: memref<i8>, %r: i8", "memref.store %r, %m[] : memref<i8>", "", "i8",
     "value"},
    {"%r: i8", "vector.print %r : i8", "", "i8", "value"},
    {"%m: memref<3xi8>, %r: i8",
     "affine.for %i = 0 to 2 { %x = affine.load %m[%i] : "
     "memref<3xi8>\naffine.store %x, %m[%i + 1] : memref<3xi8> }",
     "affine.parallel (%i) = (0) to (2) { %x = affine.load %m[%i] : "
     "memref<3xi8>\naffine.store %x, %m[%i + 1] : memref<3xi8> }",
     "i8", "value"},
    {"%a: index", "%r = arith.addi %a, %a : index",
     "%w = arith.index_cast %a : index to i32\n%b = arith.index_cast %w : i32 "
     "to index\n%r = arith.addi %b, %b : index",
     "index", "disputed"}};

TEST(Checker, TellsWrongCodeFromRefinement) {
  for (const auto &[parameters, before, after, type, expected] : kChanges) {
    OwnedOp reference = functionOf(parameters, before, type),
            other = functionOf(parameters, after, type);
    Checker checker(*reference, "", Checker::Thorough, /*checksRanges=*/false);
    std::optional<Witness> witness = checker.search(*other);
    EXPECT_EQ(!witness ? ""
              : witness->dispute.empty()
                  ? nameOf(witness->difference.harm).str()
                  : "disputed",
              expected)
        << before << "\n"
        << after << "\n"
        << (witness ? witness->str() : "");
    EXPECT_TRUE(witness || checker.agreements) << before << ": " << checker.gap;
  }
}

namespace {
/// Mutators run MLIR, which may crash.
struct Trying : Service {
  explicit Trying(Mutator &mutator) : mutator(mutator) {}

  /// Empty if a new program agrees with itself, and "none" if there is none
  /// that runs.
  std::string compareWithItself(uint64_t seed) {
    Random random(seed);
    std::optional<Case> program = mutator.mutate({}, random);
    OwnedOp module = program ? workspace().parse(program->body) : nullptr;
    if (!module)
      return "none";
    Checker checker(*module, "", Checker::Quick, /*checksRanges=*/false);
    std::optional<Witness> witness = checker.search(*module);
    return witness              ? program->body + witness->str()
           : checker.agreements ? ""
                                : "none";
  }
  bool recover() override { return workspace().recover(); }

  Mutator &mutator;
};
} // namespace

TEST(Checker, FindsNoFaultInAProgramThatIsLeftAlone) {
  Scoreboard scores;
  SeedPool seeds(workspace().context(), scores);
  MutationContext context{
      workspace(), seeds, scores,
      focusOnPrograms({.passes = {"cse"}}, workspace().context())};
  seeds.finish(context.focus);
  std::unique_ptr<Mutator> mutator = makeProgramMutator(context);
  Sandbox<Trying> sandbox({},
                          [&]() -> Trying & { return *new Trying(*mutator); });
  constexpr uint64_t count = 600;
  uint64_t agreed = 0;
  for (uint64_t seed = 0; seed < count; ++seed) {
    std::string problem = sandbox.call(10, &Trying::compareWithItself, seed)
                              .answer.value_or("none");
    EXPECT_THAT(problem, testing::AnyOf("", "none"));
    agreed += problem.empty();
  }
  EXPECT_GT(agreed, count * 7 / 10);
}
