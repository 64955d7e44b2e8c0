// What each op means: the table of the interpreter's rules.
//
// A project adds its own ops in registerProject(); see docs/projects.md.

#ifndef MLIRFUZZ_INTERPRET_SEMANTICS_H
#define MLIRFUZZ_INTERPRET_SEMANTICS_H

#include "mlirfuzz/Interpret/Datum.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/StringMap.h"

#include <functional>
#include <map>

namespace mlirfuzz {

class Machine;

/// The promises that an op makes with its attributes.
struct OpFlags {
  bool noSignedWrap = false, noUnsignedWrap = false, isExact = false,
       isNonNegative = false, isDisjoint = false;
  bool noNaNs = false, noInfinities = false;
  /// Whether it has any fast-math flag, or an attribute that no rule reads.
  bool isFast = false;

  static OpFlags of(mlir::Operation *op);
};

/// One element of the work of an elementwise op.
struct Lane {
  Machine &machine;
  /// Null for a step of a larger op, such as a reduction.
  mlir::Operation *op;
  ArrayRef<Scalar> in;
  /// The types of the first input and of the result.
  mlir::Type from, to;
  OpFlags flags;
  /// Which of the op's results is wanted.
  unsigned result = 0;

  const llvm::APInt &integer(size_t index) const { return in[index].bits; }
  llvm::APFloat real(size_t index) const { return in[index].asFloat(from); }
  Scalar poison() const { return Scalar::poison(to); }
};

/// An op on scalars, which vectors and tensors do for each element.
struct Kernel {
  enum Sort : uint8_t {
    /// Its inputs are not poison, and it need not look at their states.
    Plain,
    /// The same, but poison as its divisor is undefined behavior.
    Division,
    /// The same, but its result may be a little off, as that of a sine.
    Approximate,
    /// It sees the inputs in any state.
    Raw
  };
  Scalar (*compute)(const Lane &) = nullptr;
  Sort sort = Plain;
};

class Semantics {
public:
  /// Runs the op, and gives its results.
  using Run = std::function<Data(Machine &, mlir::Operation *)>;
  /// It has one of these. A terminator that only hands values on has neither.
  struct Rule {
    Run run;
    Kernel kernel;
  };

  /// The table, which starts with upstream's dialects.
  static Semantics &get();

  /// `rule` takes a Machine and an op of some class, or with some interface. It
  /// gives a Scalar, a Datum, Data or nothing.
  template <typename Function>
  void add(Function rule) {
    using Op = typename llvm::function_traits<Function>::template arg_t<1>;
    Run run = [rule](Machine &machine, mlir::Operation *op) -> Data {
      using Result = decltype(rule(machine, llvm::cast<Op>(op)));
      Data results;
      if constexpr (std::is_void_v<Result>)
        rule(machine, llvm::cast<Op>(op));
      else if constexpr (std::is_same_v<Result, Data>)
        results = rule(machine, llvm::cast<Op>(op));
      else
        results.push_back(rule(machine, llvm::cast<Op>(op)));
      return results;
    };
    if constexpr (std::is_base_of_v<mlir::OpState, Op> &&
                  llvm::is_detected<NameOf, Op>::value)
      add(Op::getOperationName(), std::move(run));
    else
      byInterface.push_back({Op::getInterfaceID(), {std::move(run), {}}});
  }
  void add(StringRef name, Run run) { rules[name] = {std::move(run), {}}; }
  void addKernel(StringRef name, Scalar (*compute)(const Lane &),
                 Kernel::Sort sort = Kernel::Plain) {
    rules[name] = {{}, {compute, sort}};
  }
  /// Each pair is a new op, and one with a rule that serves for it too.
  void addAliases(std::initializer_list<std::pair<StringRef, StringRef>> pairs);
  /// Terminators whose operands go to the op around them.
  void addExits(std::initializer_list<StringRef> names);
  /// Ops without an effect that a program could see.
  void addIgnored(std::initializer_list<StringRef> names);
  /// The ops of `dialect` that have no rule get one from these flags of
  /// mlir-opt.
  void addLowering(StringRef dialect, StringRef passes) {
    lowerings[dialect.str()] = passes;
  }

  /// Null if there is none.
  const Rule *find(mlir::OperationName name) const;
  const Kernel &kernel(StringRef name) const {
    return rules.find(name)->second.kernel;
  }
  /// Empty if there is none.
  StringRef loweringOf(StringRef dialect) const;
  /// Whether the op has a rule or a lowering.
  bool knows(mlir::OperationName name) const {
    return find(name) || !loweringOf(name.getDialectNamespace()).empty();
  }

private:
  template <typename Op>
  using NameOf = decltype(Op::getOperationName());

  llvm::StringMap<Rule> rules;
  std::vector<std::pair<mlir::TypeID, Rule>> byInterface;
  std::map<std::string, std::string, std::less<>> lowerings;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERPRET_SEMANTICS_H
