// What a program does to the world outside: printing, and calls of functions
// without a body.

#include "Rules.h"
#include "mlirfuzz/Support/Random.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace mlirfuzz {

static std::string printedForm(const Scalar &number, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return "(" + printedForm(number.part(0), complex.getElementType()) + "," +
           printedForm(number.part(1), complex.getElementType()) + ")";
  if (!isa<FloatType>(type))
    return Scalar{number.bits}.str(
        type.isIndex()
            ? IntegerType::get(type.getContext(), 64, IntegerType::Unsigned)
            : type);
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%g", number.asReal(type));
  return text;
}

/// What a program can see of a number. Of a NaN that is not even the sign.
static std::string observe(Machine &machine, const Scalar &number, Type type) {
  machine.hasOpenEffects |= number.state != Scalar::Exact;
  // The lowering to LLVM hands such floats over as integers.
  if (isa<FloatType>(type) && widthOf(type) == 8) {
    machine.hasOpenEffects |= number.asFloat(type).isNaN();
    type = IntegerType::get(type.getContext(), 8);
  }
  return (number.state == Scalar::Unspecified ? Scalar{number.bits} : number)
      .str(type);
}

void print(Machine &machine, const Scalar &number, Type type) {
  std::string text = printedForm(number, type);
  machine.output += text;
  machine.hasOpenEffects |= number.state != Scalar::Exact;
  machine.effects.push_back("prints " + (number.state == Scalar::Poison
                                             ? "poison"
                                         : text == "-nan" ? "nan"
                                                          : text));
}

static void printRows(Machine &machine, Point shape, ArrayRef<Scalar> &cells,
                      Type type) {
  if (shape.empty())
    return print(machine, cells.consume_front(), type);
  machine.output += "[";
  for (int64_t index = 0; index < shape[0]; ++index) {
    machine.output += !index ? "" : shape.size() > 1 ? ", \n " : ",  ";
    printRows(machine, shape.drop_front(), cells, type);
  }
  machine.output += "]";
}

static void printMemRef(Machine &machine, Value value) {
  Type element = getElementTypeOrSelf(value);
  bool isTensor = isa<TensorType>(value.getType());
  View view = isTensor ? View{0, 0, 0, machine.sizes(value),
                              stridesOf(machine.sizes(value))}
                       : machine.view(value);
  Datum contents =
      isTensor ? machine.get(value) : machine.memory.contents(view, element);
  if (!machine.supports(widthOf(element) && !element.isInteger(8),
                        "printing vectors or characters"))
    return;
  llvm::raw_string_ostream os(machine.output);
  os << "Unranked Memref base@ = 0x1 rank = " << view.sizes.size()
     << " offset = " << view.offset << " sizes = [";
  llvm::interleaveComma(view.sizes, os);
  os << "] strides = [";
  llvm::interleaveComma(view.strides, os);
  os << "] data = \n" << (view.sizes.empty() ? "[" : "");
  ArrayRef<Scalar> cells = contents.cells;
  printRows(machine, view.sizes, cells, element);
  os << (view.sizes.empty() ? "]" : "") << "\n";
}

/// The functions of C's library and of MLIR's runtime; none if `name` is not
/// one.
static std::optional<Data> callRuntime(Machine &machine, StringRef name,
                                       Operation *call) {
  static const llvm::StringMap<StringRef> punctuation = {{"printNewline", "\n"},
                                                         {"printOpen", "( "},
                                                         {"printClose", " )"},
                                                         {"printComma", ", "}};
  if (auto found = punctuation.find(name); found != punctuation.end()) {
    machine.output += found->second;
    return Data();
  }
  if (call->getNumOperands() != 1)
    return std::nullopt;
  Value argument = call->getOperand(0);
  Type type = argument.getType();
  if (name.starts_with("printMemref") &&
      isa<BaseMemRefType, TensorType>(type)) {
    printMemRef(machine, argument);
    return Data();
  }
  if (!widthOf(type))
    return std::nullopt;
  if (name == "printF32" || name == "printF64" || name == "printI64" ||
      name == "printU64") {
    print(machine, machine.scalar(argument),
          name == "printU64" ? IndexType::get(call->getContext()) : type);
  } else if (name == "malloc") {
    return Data{Scalar::ofIndex(
        machine.memory.allocate(machine.integer(argument), Memory::Heap))};
  } else if (name == "free") {
    machine.memory.free(machine.integer(argument));
  } else {
    return std::nullopt;
  }
  return Data();
}

Data callExternal(Machine &machine, StringRef name, Operation *call) {
  if (std::optional<Data> results = callRuntime(machine, name, call))
    return *results;
  if (!machine.supports(!machine.isOwnFunction || !call->isRegistered() ||
                            machine.isOwnFunction(name),
                        "a function of some library"))
    return {};
  // Any other function is seen to be called. Its results follow from its
  // arguments.
  SmallVector<std::string> arguments;
  for (Value argument : call->getOperands()) {
    Type element = getElementTypeOrSelf(argument);
    if (!machine.supports(widthOf(element) &&
                              !isa<LLVM::LLVMPointerType>(element),
                          "such an argument of a function without a body"))
      return {};
    for (const Scalar &cell :
         (isa<BaseMemRefType>(argument.getType())
              ? machine.memory.contents(machine.view(argument), element)
              : machine.get(argument))
             .cells)
      arguments.push_back(observe(machine, cell, element));
  }
  machine.effects.push_back(
      ("calls " + name + "(" + llvm::join(arguments, ", ") + ")").str());
  if (!call->getNumResults())
    return {};
  if (machine.hasOpenEffects)
    machine.unsettled("a call with an unspecified argument");
  Random random(llvm::xxh3_64bits(machine.effects.back()));
  Data results;
  for (Type type : call->getResultTypes()) {
    Type element = getElementTypeOrSelf(type);
    if (!machine.supports(element.isIntOrIndexOrFloat() &&
                              !isa<BaseMemRefType>(type),
                          "such a result of a function without a body"))
      return {};
    for (Scalar &cell :
         results.emplace_back(machine.filled(type, Scalar::zero)).cells)
      cell = Scalar::ofWhole(random.below(6), element);
  }
  return results;
}

} // namespace mlirfuzz
