#include "mlirfuzz/Refine/Behavior.h"

#include "mlirfuzz/Refine/Arguments.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Harm) {
  static constexpr StringRef names[] = {"value", "poison", "undefined-behavior",
                                        "range"};
  return names;
}

std::string Behavior::whyStopped() const {
  return (stoppedAt ? stoppedAt->getName().getStringRef().str() + ": " : "") +
         (state == Progress::Unknown ? "no rule for " : "") + reason;
}

std::string Behavior::str() const {
  if (!hasReturned())
    return "  undefined behavior in " + whyStopped() + "\n";
  std::string text;
  for (const Output &output : outputs)
    text +=
        "  " + output.name + " = " + describe(output.value, output.type) + "\n";
  constexpr size_t shown = 12;
  for (const std::string &effect : ArrayRef(effects).take_front(shown))
    text += "  " + effect + "\n";
  return text;
}

namespace {
/// Hands values to a function whose types a pass may have changed, and takes
/// them back.
struct Caller {
  Machine &machine;
  /// The types of the parameters that have no value yet.
  ArrayRef<Type> parameters;
  Data given;
  /// The memref arguments, by their number.
  SmallVector<std::pair<size_t, View>> buffers;

  View place(const Datum &contents, Type type);
  void pass(size_t index, const Datum &argument, Type type);
  Datum receive(Datum result, Type actual, Type wanted);
  bool fits(bool holds) {
    return machine.supports(holds, "a function whose type has changed");
  }
};
} // namespace

View Caller::place(const Datum &contents, Type type) {
  Type element = getElementTypeOrSelf(type);
  auto ranked = dyn_cast<MemRefType>(type);
  View view = machine.memory.allocate(
      ranked ? ranked : MemRefType::get(contents.shape, element),
      contents.shape, Memory::Argument, /*spreads=*/true);
  machine.memory.fill(view, element, contents);
  return view;
}

/// Whether bufferization would make `memref` of `tensor`.
static bool isBufferOf(Type memref, Type tensor) {
  return isa<BaseMemRefType>(memref) && isa<TensorType>(tensor) &&
         getElementTypeOrSelf(memref) == getElementTypeOrSelf(tensor) &&
         succeeded(verifyCompatibleShape(memref, tensor));
}

void Caller::pass(size_t index, const Datum &argument, Type type) {
  if (!fits(!parameters.empty()))
    return;
  Datum value = argument;
  if (isa<BaseMemRefType>(type))
    value = buffers.emplace_back(index, place(argument, type)).second.datum();
  if (isBufferOf(parameters[0], type)) {
    given.push_back(place(argument, parameters.consume_front()).datum());
  } else if (std::optional<Datum> converted =
                 convertType(value, type, parameters[0])) {
    given.push_back(std::move(*converted));
    parameters.consume_front();
  } else if (fits(
                 isa<MemRefType>(type) &&
                 parameters.size() >= value.cells.size() &&
                 llvm::all_of(parameters.take_front(value.cells.size()),
                              [](Type part) { return widthOf(part) == 64; }))) {
    // The lowering to LLVM hands over each field of the descriptor.
    given.append(value.cells.begin(), value.cells.end());
    parameters = parameters.drop_front(value.cells.size());
  }
}

Datum Caller::receive(Datum result, Type actual, Type wanted) {
  if (!isBufferOf(actual, wanted)) {
    std::optional<Datum> converted =
        convertType(std::move(result), actual, wanted);
    if (!fits(converted.has_value()) || !isa<BaseMemRefType>(wanted))
      return converted.value_or(Datum());
    result = std::move(*converted);
  }
  return machine.memory.contents(machine.view(result),
                                 getElementTypeOrSelf(wanted));
}

/// The lowering to LLVM returns several results as one struct.
static Data unpack(const Datum &all, TypeRange types) {
  Data results;
  ArrayRef<Scalar> rest = all.cells;
  for (Type type : types) {
    Datum &result = results.emplace_back();
    result.shape = shapeOf(type);
    result.cells.assign(
        rest.take_front(isa<ComplexType>(type) ? 2 : countOf(result.shape)));
    rest = rest.drop_front(result.cells.size());
    if (isa<BaseMemRefType, TensorType>(type) || result.cells.empty())
      return {};
    if (isa<ComplexType>(type))
      result = Scalar::ofParts(result.cells.front(), result.cells.back());
    if (result.cells[0].bits.getBitWidth() !=
        widthOf(getElementTypeOrSelf(type)))
      return {};
  }
  return rest.empty() ? results : Data();
}

static void addGlobals(Machine &machine, std::vector<Output> &outputs) {
  for (const auto &[global, memref] : machine.globals)
    if (auto type = global->getAttrOfType<TypeAttr>("type");
        type && isObservable(type.getValue()) &&
        SymbolTable::getSymbolVisibility(global) ==
            SymbolTable::Visibility::Public)
      outputs.push_back(
          {Output::Global, 0, "@" + SymbolTable::getSymbolName(global).str(),
           type.getValue(),
           machine.memory.contents(machine.view(memref),
                                   getElementTypeOrSelf(type.getValue()))});
  llvm::stable_sort(outputs, [](const Output &a, const Output &b) {
    return b.place == Output::Global &&
           (a.place != Output::Global || a.name < b.name);
  });
}

Behavior observe(Machine &machine, FunctionOpInterface function,
                 FunctionOpInterface original, const Data &arguments) {
  Caller caller{machine, function.getArgumentTypes()};
  for (const auto &[index, argument, type] :
       llvm::enumerate(arguments, original.getArgumentTypes()))
    caller.pass(index, argument, type);
  Data results = caller.fits(caller.parameters.empty())
                     ? machine.call(function, std::move(caller.given))
                     : Data();

  Behavior behavior;
  ArrayRef<Type> wanted = original.getResultTypes(),
                 actual = function.getResultTypes();
  if (machine.isRunning() && results.size() == 1 && wanted.size() > 1 &&
      !isa<FunctionType>(function.getFunctionType()))
    results = unpack(results[0], actual = wanted);
  if (caller.fits(results.size() == wanted.size()))
    for (auto [index, result, type] : llvm::enumerate(results, wanted))
      behavior.outputs.push_back(
          {Output::Result, index, llvm::formatv("result {0}", index), type,
           caller.receive(std::move(result), actual[index], type)});
  for (auto &[index, view] : caller.buffers) {
    Type type = original.getArgumentTypes()[index];
    behavior.outputs.push_back(
        {Output::Argument, index, llvm::formatv("%arg{0}", index), type,
         machine.memory.contents(view, getElementTypeOrSelf(type))});
  }
  addGlobals(machine, behavior.outputs);
  behavior.state = machine.state;
  behavior.reason = std::move(machine.reason);
  behavior.stoppedAt = machine.stoppedAt;
  behavior.effects = std::move(machine.effects);
  llvm::sort(behavior.effects);
  behavior.printed = std::move(machine.output);
  behavior.hasOpenEffects = machine.hasOpenEffects;
  behavior.hasHugeIndex = machine.hasHugeIndex;
  behavior.steps = machine.steps;
  return behavior;
}

static bool allows(const Scalar &reference, const Scalar &other, Type type) {
  if (reference.state > Scalar::Loose)
    return true;
  if (other.state == Scalar::Poison)
    return false;
  if (reference.bits == other.bits)
    return true;
  if (auto complex = dyn_cast<ComplexType>(type))
    return allows(reference.part(0), other.part(0), complex.getElementType()) &&
           allows(reference.part(1), other.part(1), complex.getElementType());
  if (!isa<FloatType>(type))
    return false;
  double right = reference.asReal(type), given = other.asReal(type);
  return (std::isnan(right) && std::isnan(given)) ||
         (reference.state == Scalar::Loose &&
          std::abs(right - given) <= reference.slack);
}

static std::optional<Difference> compare(const Output &right,
                                         const Output &given, size_t index) {
  if (right.value.shape != given.value.shape)
    return Difference{
        Harm::Value,
        llvm::formatv("{0} has the shape {1}, not {2}", right.name,
                      llvm::interleaved(given.value.shape, "x").str(),
                      llvm::interleaved(right.value.shape, "x").str())};
  Type element = getElementTypeOrSelf(right.type);
  std::optional<Difference> worst;
  for (const auto &[cell, wanted, actual] :
       llvm::enumerate(right.value.cells, given.value.cells)) {
    Harm harm = actual.state == Scalar::Exact ? Harm::Value : Harm::Poison;
    if (allows(wanted, actual, element) || (worst && worst->harm <= harm))
      continue;
    Shape point = pointAt(static_cast<int64_t>(cell), right.value.shape);
    worst = {
        harm,
        llvm::formatv("{0}{1} is {2}, not {3}", right.name,
                      point.empty() ? "" : llvm::interleaved_array(point).str(),
                      actual.str(element), wanted.str(element)),
        index, cell};
  }
  return worst;
}

std::optional<Difference> findDifference(const Behavior &reference,
                                         const Behavior &other) {
  if (other.state == Progress::Undefined)
    return Difference{Harm::UndefinedBehavior,
                      "undefined behavior in " + other.whyStopped()};
  if (!other.hasReturned())
    return std::nullopt;
  std::optional<Difference> worst;
  for (auto [index, right] : llvm::enumerate(reference.outputs))
    for (const Output &given : other.outputs)
      if (std::optional<Difference> found = right.name == given.name
                                                ? compare(right, given, index)
                                                : std::nullopt;
          found && (!worst || found->harm < worst->harm))
        worst = found;
  if (worst || reference.hasOpenEffects || reference.effects == other.effects)
    return worst;
  auto [right, given] = std::ranges::mismatch(reference.effects, other.effects);
  bool isMissing = given == other.effects.end() ||
                   (right != reference.effects.end() && *right < *given);
  return Difference{other.hasOpenEffects ? Harm::Poison : Harm::Value,
                    isMissing ? "it no longer " + *right : "it now " + *given};
}

} // namespace mlirfuzz
