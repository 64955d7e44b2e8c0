#include "mlirfuzz/Refine/Arguments.h"

#include "mlirfuzz/Support/Random.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace mlir;

namespace mlirfuzz {

/// No argument has more elements.
static constexpr int64_t kMaxElements = 1 << 14;

SmallVector<FunctionOpInterface> entryPointsOf(Operation *root) {
  SmallVector<FunctionOpInterface> functions;
  // Passes may rely on knowing all callers of a private function.
  for (Region &region : root->getRegions())
    for (auto function : region.getOps<FunctionOpInterface>())
      if (!function.isExternal() &&
          SymbolTable::getSymbolVisibility(function) ==
              SymbolTable::Visibility::Public)
        functions.push_back(function);
  return functions;
}

bool isObservable(Type type) {
  return isInterpretable(type) &&
         isa<IntegerType, IndexType, FloatType, ComplexType>(
             getElementTypeOrSelf(type));
}

ArgumentSource::ArgumentSource(FunctionOpInterface function)
    : types(function.getArgumentTypes()) {
  function.walk([&](Operation *op) {
    auto value = op->hasTrait<OpTrait::ConstantLike>()
                     ? op->getAttrOfType<IntegerAttr>("value")
                     : nullptr;
    if (value && value.getValue().isSignedIntN(63))
      constants.push_back(value.getValue().getSExtValue());
  });
}

namespace {
enum class Style : uint8_t { Distinct, Small, Boundary, Any };

/// Draws the elements of one argument.
struct Drawing {
  Random random;
  Style style;
  ArrayRef<int64_t> constants;
  int64_t next;

  APInt integer(unsigned width);
  Scalar real(FloatType type);
  Scalar draw(Type type);
};
} // namespace

APInt Drawing::integer(unsigned width) {
  auto fit = [&](int64_t number) {
    return APInt(64, number, /*isSigned=*/true).sextOrTrunc(width);
  };
  if (style == Style::Distinct)
    return fit(next++);
  if (style == Style::Small)
    return fit(random.oneIn(4) ? random.between(-4, 0) : random.between(0, 8));
  if (style == Style::Any)
    return fit(static_cast<int64_t>(random.bits()) >>
               (random.oneIn(2) ? 0 : random.below(64)));
  APInt edge =
      !constants.empty() && random.oneIn(3)
          ? fit(random.pick(constants))
          : random.pick(
                {fit(0), fit(width), APInt::getSignedMinValue(width),
                 APInt::getSignedMinValue(width),
                 APInt::getOneBitSet(
                     width, random.pick({7, 8, 15, 16, 31, 32}) % width)});
  return edge + fit(random.pick({-1, 0, 0, 1}));
}

Scalar Drawing::real(FloatType type) {
  if (style <= Style::Small) {
    auto whole = static_cast<double>(integer(64).getSExtValue() % 64);
    return Scalar::ofReal(
        style == Style::Small && random.oneIn(4) ? whole / 2 : whole, type);
  }
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  double largest = APFloat::getLargest(semantics).convertToDouble(),
         unit = std::ldexp(1, static_cast<int>(type.getFPMantissaWidth()) - 1);
  double size = style == Style::Any
                    ? random.fraction() * std::pow(4, random.between(-2, 8))
                    : random.pick<double>(
                          {0, 0, 1, 0.5, 0.5 - 0.25 / unit, 1.5, 2.5, unit + 1,
                           unit - 0.5, 0x1p31, 0x1p64, largest,
                           APFloat::getSmallest(semantics).convertToDouble(),
                           HUGE_VAL, NAN});
  return Scalar::ofReal(random.oneIn(2) ? -size : size, type);
}

Scalar Drawing::draw(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Scalar first = draw(complex.getElementType());
    return Scalar::ofParts(first, draw(complex.getElementType()));
  }
  auto asFloat = dyn_cast<FloatType>(type);
  return asFloat ? real(asFloat) : Scalar{integer(widthOf(type))};
}

/// The shape of an argument whose open sizes are what `size` gives.
static Shape shapeFor(Type type, function_ref<int64_t()> size) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || isa<VectorType>(type))
    return shapeOf(type);
  Shape shape =
      shaped.hasRank() ? Shape(shaped.getShape()) : Shape{ShapedType::kDynamic};
  for (int64_t &given : shape)
    given = ShapedType::isDynamic(given) ? size() : given;
  return shape;
}

std::optional<Data> ArgumentSource::make(unsigned number) const {
  // Most programs need their open sizes to agree.
  static constexpr int64_t sizes[] = {4, 3, 8, 2, 5, 1, 6, 4, 7, 0, 4};
  Data arguments;
  llvm::SmallDenseMap<unsigned, int64_t> seen;
  for (Type type : types) {
    Type element = getElementTypeOrSelf(type);
    // An argument keeps its values when one of another type is taken away.
    unsigned sort = widthOf(element) * 8 + element.isIndex() +
                    2 * isa<FloatType>(element) + 4 * isa<ShapedType>(type);
    int64_t ordinal = seen[sort]++;
    Drawing drawing{Random((number * 4096 + sort) * 64 + ordinal),
                    Style::Distinct, constants, 2 + 3 * ordinal};
    Random &random = drawing.random;
    // An index is mostly a size or a position, and large ones get nowhere.
    if (number >= kSmallCount && (!element.isIndex() || number % 8 == 7))
      drawing.style = random.pick({Style::Small, Style::Small, Style::Boundary,
                                   Style::Boundary, Style::Any});
    else if (number)
      drawing.style = Style::Small;
    Datum &argument = arguments.emplace_back();
    argument.shape = shapeFor(type, [&] {
      return number % 4 == 3 ? random.between(1, 8)
                             : sizes[number % std::size(sizes)];
    });
    if (countOf(argument.shape) > kMaxElements)
      return std::nullopt;
    for (int64_t left = countOf(argument.shape); left--;)
      argument.cells.push_back(drawing.draw(element));
  }
  return arguments;
}

/// Takes the next number from `words`.
static std::optional<Scalar> readNumber(ArrayRef<StringRef> &words, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    std::optional<Scalar> real = readNumber(words, complex.getElementType()),
                          imaginary =
                              readNumber(words, complex.getElementType());
    return real && imaginary ? std::optional(Scalar::ofParts(*real, *imaginary))
                             : std::nullopt;
  }
  if (words.empty())
    return std::nullopt;
  StringRef word = words.consume_front();
  if (double real = 0; isa<FloatType>(type))
    return llvm::to_float(word, real)
               ? std::optional(Scalar::ofReal(real, type))
               : std::nullopt;
  bool isNegative = word.consume_front("-");
  APInt size;
  if (word.getAsInteger(10, size))
    return std::nullopt;
  size = size.zextOrTrunc(widthOf(type));
  return Scalar{isNegative ? -size : size};
}

std::optional<Data> ArgumentSource::read(StringRef text) const {
  SmallVector<StringRef> given;
  text.split("// Arguments:").second.split('\n').first.split(given, '%');
  if (types.empty() || given.size() != types.size() + 1)
    return std::nullopt;
  Data arguments;
  for (auto [type, assignment] : llvm::zip(types, llvm::drop_begin(given))) {
    SmallVector<StringRef> all;
    llvm::SplitString(assignment.split('=').second, all, " ,[]()\t\r");
    Datum &argument = arguments.emplace_back();
    for (ArrayRef<StringRef> words = all; !words.empty();) {
      std::optional<Scalar> number =
          readNumber(words, getElementTypeOrSelf(type));
      if (!number)
        return std::nullopt;
      argument.cells.push_back(*number);
    }
    // The first open size takes up what the others leave.
    int64_t rest =
        std::ssize(argument.cells) /
        std::max<int64_t>(1, countOf(shapeFor(type, [] { return 1; })));
    argument.shape = shapeFor(type, [&] { return std::exchange(rest, 1); });
    if (countOf(argument.shape) != std::ssize(argument.cells))
      return std::nullopt;
  }
  return arguments;
}

std::string describe(const Datum &value, Type type) {
  std::string text =
      llvm::join(llvm::map_range(value.cells,
                                 [&](const Scalar &cell) {
                                   return cell.str(getElementTypeOrSelf(type));
                                 }),
                 ", ");
  return isa<ShapedType>(type) ? "[" + text + "]" : text;
}

} // namespace mlirfuzz
