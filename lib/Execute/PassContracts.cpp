#include "mlirfuzz/Execute/PassContracts.h"

#include "llvm/Support/GlobPattern.h"

namespace mlirfuzz {

namespace {
struct Exception {
  /// Each matches a pass's name, or `name:option`.
  std::vector<StringRef> patterns;
  PassContract contract;
};
} // namespace

static std::vector<std::pair<llvm::GlobPattern, PassContract>>
listExceptions() {
  using enum PassContract::Promise;
  // The first that matches counts.
  const Exception exceptions[] = {
      {{"*:index-bitwidth=[1-57-9]*", "tosa-narrow-*"},
       {Nothing, "the pass is asked to use narrower numbers"}},
      {{"*:*size*=-*", "*:*factor*=-*"},
       {Nothing, "the pass is given a negative size"}},
      {{"tosa-to-*"},
       {Nothing, "the pass is what gives tosa its meaning here"}},
      {{"*:use-bare-ptr*", "buffer-results-to-out-params"},
       {Nothing, "the pass changes how functions are called"}},
      {{"*:vectorize-reductions*", "*:parallel-reductions*",
        "*:reassociate-fp-reductions*", "*:complex-range=[bn]*",
        "math-extend-to-supported-types", "arith-emulate-unsupported-floats"},
       {SameButForRounding, "the pass is asked to round in another way"}},
      {{"affine-loop-unroll-jam", "affine-pipeline-data-transfer",
        "transform-*", "test-*"},
       {UpToCaller,
        "the pass leaves it to its caller to check that it may run"}}};
  std::vector<std::pair<llvm::GlobPattern, PassContract>> all;
  for (const Exception &exception : exceptions)
    for (StringRef pattern : exception.patterns)
      all.emplace_back(llvm::cantFail(llvm::GlobPattern::create(pattern)),
                       exception.contract);
  return all;
}

PassContract contractOf(const PassStep &step) {
  static const auto exceptions = listExceptions();
  SmallVector<std::string> names = {step.name};
  for (StringRef option : step.options)
    if (!option.ends_with("=false"))
      names.push_back((step.name + ":" + option).str());
  for (const auto &[pattern, contract] : exceptions)
    if (llvm::any_of(names,
                     [&](StringRef name) { return pattern.match(name); }))
      return contract;
  return {};
}

bool usesRanges(StringRef pass) {
  return pass.contains("int-range") ||
         pass.ends_with("unsigned-when-equivalent");
}

} // namespace mlirfuzz
