#include "mlirfuzz/Refine/RunnerTest.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;

namespace mlirfuzz {

using llvm::formatv;

static constexpr StringRef
    kBufferize = "-convert-elementwise-to-linalg "
                 "-one-shot-bufferize=bufferize-function-boundaries ",
    kToLLVM =
        "-convert-bufferization-to-memref -convert-linalg-to-loops "
        "-lower-vector-multi-reduction -lower-vector-mask "
        "-convert-vector-to-scf -expand-realloc -expand-strided-metadata "
        "-lower-affine -scf-forall-to-for -convert-scf-to-cf "
        "-convert-complex-to-standard -convert-math-to-funcs -arith-expand "
        "-convert-vector-to-llvm -convert-to-llvm "
        "-convert-math-to-libm -convert-to-llvm -reconcile-unrealized-casts";

template <typename Printable>
static std::string textOf(const Printable &subject) {
  std::string text;
  llvm::raw_string_ostream(text) << subject;
  return text;
}

static Attribute attributeOf(const Scalar &number, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return ArrayAttr::get(
        type.getContext(),
        {attributeOf(number.part(0), complex.getElementType()),
         attributeOf(number.part(1), complex.getElementType())});
  if (isa<FloatType>(type))
    return FloatAttr::get(type, number.asFloat(type));
  return IntegerAttr::get(type, number.bits);
}

static DenseElementsAttr elementsOf(const Datum &value, ShapedType type) {
  return DenseElementsAttr::get(
      type, llvm::map_to_vector(value.cells, [&](const Scalar &cell) {
        return attributeOf(cell, type.getElementType());
      }));
}

namespace {
/// Writes the body of a function.
class Driver {
public:
  /// Adds an op with one result, and gives the name of that.
  std::string define(const Twine &op) {
    std::string name = formatv("%{0}", values++);
    add(name + " = " + op);
    return name;
  }
  void add(const Twine &op) { body += ("  " + op + "\n").str(); }

  std::string argument(const Datum &value, Type type, Program &program);
  std::string element(const std::string &whole, Type type, Point shape,
                      Point point);
  /// Prints `value`, and expects `right`.
  void print(const std::string &value, Type type, const Scalar &right);

  std::string globals, body;
  std::vector<std::string> expected;
  llvm::SetVector<StringRef> printers;

private:
  void printWith(StringRef printer, const std::string &value, std::string line);
  size_t values = 0;
};
} // namespace

std::string Driver::argument(const Datum &value, Type type, Program &program) {
  Type element = getElementTypeOrSelf(type);
  if (isa<ComplexType>(type))
    return define("complex.constant " +
                  textOf(attributeOf(value.cells[0], type)) + " : " +
                  textOf(type));
  if (!isa<ShapedType>(type))
    return define("arith.constant " +
                  textOf(attributeOf(value.cells[0], type)));
  if (auto vector = dyn_cast<VectorType>(type))
    return define("arith.constant " + textOf(elementsOf(value, vector)));
  auto cast = [&](StringRef dialect, const std::string &name, Type from) {
    return from == type ? name
                        : define(dialect + ".cast " + name + " : " +
                                 textOf(from) + " to " + textOf(type));
  };
  auto tensor = RankedTensorType::get(value.shape, element);
  if (isa<TensorType>(type))
    return cast("tensor",
                define("arith.constant " + textOf(elementsOf(value, tensor))),
                tensor);

  // A global holds the buffer as the interpreter has laid it out.
  auto memref = dyn_cast<MemRefType>(type);
  bool hasLayout = memref && !memref.getLayout().isIdentity();
  Datum buffer = value;
  View view;
  if (hasLayout) {
    view = Machine(program, {})
               .memory.allocate(memref, value.shape, Memory::Argument,
                                /*spreads=*/true);
    buffer.cells.assign(1, Scalar::zero(element));
    for (auto [index, cell] : llvm::enumerate(value.cells)) {
      size_t position =
          view.positionOf(pointAt(static_cast<int64_t>(index), value.shape));
      buffer.cells.resize(std::max(buffer.cells.size(), position + 1),
                          Scalar::zero(element));
      buffer.cells[position] = cell;
    }
    buffer.shape = {std::ssize(buffer.cells)};
  }
  Attribute space = llvm::cast<BaseMemRefType>(type).getMemorySpace();
  auto stored = MemRefType::get(buffer.shape, element,
                                MemRefLayoutAttrInterface(), space);
  std::string global = formatv("@argument{0} : {1}", values, textOf(stored));
  globals +=
      formatv("memref.global \"private\" {0} = {1}\n", global,
              StringRef(textOf(elementsOf(buffer, tensor.clone(buffer.shape))))
                  .rsplit(" : ")
                  .first);
  std::string name = define("memref.get_global " + global);
  if (!hasLayout)
    return cast("memref", name, stored);
  auto strided = MemRefType::get(
      value.shape, element,
      StridedLayoutAttr::get(type.getContext(), view.offset, view.strides),
      space);
  return cast(
      "memref",
      define(formatv("memref.reinterpret_cast {0} to offset: [{1}], sizes: "
                     "{2}, strides: {3} : {4} to {5}",
                     name, view.offset, llvm::interleaved_array(view.sizes),
                     llvm::interleaved_array(view.strides), textOf(stored),
                     textOf(strided))),
      strided);
}

std::string Driver::element(const std::string &whole, Type type, Point shape,
                            Point point) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return whole;
  if (isa<VectorType>(type))
    return define(formatv("vector.extract {0}{1} : {2} from {3}", whole,
                          llvm::interleaved_array(point),
                          textOf(shaped.getElementType()), textOf(type)));
  StringRef dialect = isa<TensorType>(type) ? "tensor" : "memref";
  if (!shaped.hasRank())
    return element(define(dialect + ".cast " + whole + " : " + textOf(type) +
                          " to " + textOf(shaped.clone(shape))),
                   shaped.clone(shape), shape, point);
  SmallVector<std::string> indices;
  for (int64_t index : point)
    indices.push_back(define("arith.constant " + Twine(index) + " : index"));
  return define(formatv("{0}.{1} {2}{3} : {4}", dialect,
                        dialect == "tensor" ? "extract" : "load", whole,
                        llvm::interleaved_array(indices), textOf(type)));
}

void Driver::printWith(StringRef printer, const std::string &value,
                       std::string line) {
  printers.insert(printer);
  add("func.call @" + printer + "(" + value + ") : (" +
      printer.take_back(3).lower() + ") -> ()");
  add("func.call @printNewline() : () -> ()");
  expected.push_back(std::move(line));
}

void Driver::print(const std::string &value, Type type, const Scalar &right) {
  auto convert = [&](const Twine &op, StringRef to) {
    return textOf(type) == to
               ? value
               : define(op + " " + value + " : " + textOf(type) + " to " + to);
  };
  if (auto complex = dyn_cast<ComplexType>(type)) {
    for (auto [which, part] : llvm::enumerate(std::array{"re", "im"}))
      print(define(formatv("complex.{0} {1} : {2}", part, value, textOf(type))),
            complex.getElementType(), right.part(which));
  } else if (isa<FloatType>(type)) {
    double number = right.asReal(type);
    std::string wide = convert("arith.extf", "f64"),
                digits = std::isnan(number)
                             ? "nan"
                             : textOf(llvm::format("%g", number));
    printWith("printF64", wide, digits);
    // Six digits may not show the difference, but the bits do.
    if (right.state == Scalar::Exact && !std::isnan(number))
      printWith("printI64", define("arith.bitcast " + wide + " : f64 to i64"),
                std::to_string(std::bit_cast<int64_t>(number)));
  } else {
    bool isBit = type.isInteger(1);
    APInt bits = isBit ? right.bits.zext(64) : right.bits.sextOrTrunc(64);
    printWith("printI64",
              convert(type.isIndex()       ? "arith.index_cast"
                      : isBit              ? "arith.extui"
                      : widthOf(type) < 64 ? "arith.extsi"
                                           : "arith.trunci",
                      "i64"),
              std::to_string(bits.getSExtValue()));
  }
}

/// `op` as text. A function that is only declared gets a body that prints its
/// scalars, or does nothing.
static std::string withBody(Operation *op, bool prints,
                            llvm::SetVector<StringRef> &printers) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!function || !function.isExternal() || function.getNumResults() ||
      function.getName().starts_with("print")) {
    op->print(os, OpPrintingFlags().useLocalScope().assumeVerified());
    return text + "\n";
  }
  Driver driver;
  SmallVector<std::string> parameters;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    parameters.push_back(formatv("%arg{0}: {1}", index, textOf(type)));
    if (prints && widthOf(type))
      driver.print(formatv("%arg{0}", index), type, Scalar::zero(type));
  }
  printers.insert_range(driver.printers);
  os << "func.func " << SymbolRefAttr::get(op) << "("
     << llvm::join(parameters, ", ") << ") {\n"
     << driver.body << "  return\n}\n";
  return text;
}

static std::vector<std::string> loweringOf(Operation *module,
                                           StringRef program) {
  llvm::SetVector<StringRef> own;
  module->walk([&](Operation *op) {
    own.insert(
        Semantics::get().loweringOf(op->getName().getDialectNamespace()));
  });
  own.remove("");
  std::vector<std::string> calls(own.begin(), own.end());
  calls.push_back(
      ((program.contains("tensor<") ? kBufferize : "") + kToLLVM).str());
  return calls;
}

static bool hasScalableVectors(Operation *module) {
  auto isScalable = [](Type type) {
    return isa<VectorType>(type) && cast<VectorType>(type).isScalable();
  };
  return module
      ->walk([&](Operation *op) {
        auto function = dyn_cast<FunctionOpInterface>(op);
        return WalkResult(
            failure(op->getName().getStringRef() == "vector.vscale" ||
                    llvm::any_of(op->getResultTypes(), isScalable) ||
                    (function &&
                     llvm::any_of(function.getArgumentTypes(), isScalable))));
      })
      .wasInterrupted();
}

RunnerTest writeRunnerTest(Operation *module, const Witness &witness,
                           bool printsAll) {
  FunctionOpInterface function = witness.function;
  const Difference &difference = witness.difference;
  if (!printsAll && difference.harm == Harm::Range)
    return {
        .obstacle =
            "only the analysis is wrong, and the pass has made no use of that"};
  if (hasScalableVectors(module))
    return {.obstacle = "it has scalable vectors"};
  if (SymbolTable::lookupSymbolIn(module, "main") ||
      function->getName().getStringRef() != "func.func")
    return {.obstacle = "no `main` can be added to it"};

  Driver driver;
  Program program(module);
  SmallVector<std::string> arguments;
  for (auto [value, type] :
       llvm::zip(witness.arguments, function.getArgumentTypes()))
    arguments.push_back(driver.argument(value, type, program));
  driver.add(
      formatv("{0}func.call {1}({2}) : {3}",
              function.getNumResults()
                  ? formatv("%result:{0} = ", function.getNumResults()).str()
                  : "",
              textOf(SymbolRefAttr::get(function)), llvm::join(arguments, ", "),
              textOf(function.getFunctionType())));
  // Without one number that differs, all of them may show something.
  bool showsOne = !printsAll && difference.output;
  for (auto [number, output] : llvm::enumerate(witness.right.outputs)) {
    if (showsOne && number != difference.output)
      continue;
    std::string whole = output.place == Output::Result
                            ? formatv("%result#{0}", output.index).str()
                        : output.place == Output::Argument
                            ? arguments[output.index]
                            : driver.define("memref.get_global " + output.name +
                                            " : " + textOf(output.type));
    for (auto [position, cell] : llvm::enumerate(output.value.cells))
      if (showsOne ? position == difference.cell : cell.state == Scalar::Exact)
        driver.print(driver.element(whole, output.type, output.value.shape,
                                    pointAt(static_cast<int64_t>(position),
                                            output.value.shape)),
                     getElementTypeOrSelf(output.type), cell);
  }

  bool showsEffects = !printsAll && !showsOne && !witness.right.effects.empty();
  RunnerTest test;
  for (Operation &op : module->getRegion(0).getOps())
    test.program += withBody(&op, showsEffects, driver.printers);
  test.program +=
      driver.globals + "func.func @main() {\n" + driver.body + "  return\n}\n";
  driver.printers.insert("printNewline");
  for (StringRef printer : driver.printers)
    if (!SymbolTable::lookupSymbolIn(module, printer))
      test.program +=
          formatv("func.func private @{0}({1})\n", printer,
                  printer.ends_with("64") ? printer.take_back(3).lower() : "");
  if (!showsEffects && witness.right.printed.empty())
    test.expected = std::move(driver.expected);
  test.lowering = loweringOf(module, test.program);
  return test;
}

} // namespace mlirfuzz
